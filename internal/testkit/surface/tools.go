package surface

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Tools lists the tools in the result of an MCP server's tools/list.
func Tools(result gjson.Result) Surface {
	var s Surface
	for _, tool := range result.Get("tools").Array() {
		facts := slices.Concat(schemaFacts("input", tool.Get("inputSchema")), schemaFacts("output", tool.Get("outputSchema")))
		if tool.Get("annotations.readOnlyHint").Bool() {
			facts = append(facts, "is read-only")
		}
		slices.Sort(facts)
		s = append(s, Section{Heading: "mcp tool " + tool.Get("name").Str, Facts: facts})
	}
	slices.SortFunc(s, byHeading)
	return s
}

// schemaFacts lists what a JSON schema says about the value at path, and all that is in it.
func schemaFacts(path string, schema gjson.Result) []string {
	if !schema.Exists() {
		return nil
	}
	facts := []string{fmt.Sprintf("%s: %s", path, strings.Join(sortedStrings(schema.Get("type")), " or "))}
	for _, value := range sortedStrings(schema.Get("enum")) {
		facts = append(facts, fmt.Sprintf("%s can be %q", path, value))
	}
	if schema.Get("type").Str == "object" {
		// The whole list is one fact, since a further required key breaks callers.
		facts = append(facts, fmt.Sprintf("%s requires %v", path, sortedStrings(schema.Get("required"))))
	}
	for key, property := range schema.Get("properties").Map() {
		facts = append(facts, schemaFacts(path+"."+key, property)...)
	}
	return append(facts, schemaFacts(path+"[]", schema.Get("items"))...)
}

// sortedStrings takes a list, or a single value.
func sortedStrings(list gjson.Result) []string {
	var all []string
	for _, value := range list.Array() {
		all = append(all, value.String())
	}
	slices.Sort(all)
	return all
}
