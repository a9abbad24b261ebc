package templates

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

var updateRootSkill = flag.Bool("update", false, "rewrite ../SKILL.md")

func rootSkill() Skill {
	return Skill{"daybook", renderSkill(parseSkills(), "whole.md", skillView{Whole: true}) + "\n"}
}

func TestRootSkillIsCurrent(t *testing.T) {
	const path = "../SKILL.md"
	want := rootSkill().Text
	if *updateRootSkill {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("SKILL.md is out of date (%v): run go test ./templates -update", err)
	}
}

func TestSkillsAreValid(t *testing.T) {
	for _, skill := range append(append(Skills(), PortableSkills()...), rootSkill()) {
		// No other key is allowed: disable-model-invocation would break "wrap up".
		var head struct {
			Name, Description, License, Compatibility string
			Tools                                     string `yaml:"allowed-tools"`
		}
		front, body, _ := strings.Cut(skill.Text, "\n---\n")
		decoder := yaml.NewDecoder(strings.NewReader(front))
		decoder.KnownFields(true)
		err := decoder.Decode(&head)
		described := head.Description != "" && len(head.Description) <= 1024
		if err != nil || head.Name != skill.Name || !described {
			t.Errorf("%s: front matter %+v: %v", skill.Name, head, err)
		}
		// The client re-attaches 5,000 tokens of a skill, its briefing included.
		tooLong := skill.Name != "daybook" && len(body) > 6000
		if tooLong || !strings.Contains(body, "after a compaction") || !strings.Contains(body, "not installed") {
			t.Errorf("%s: %d bytes, or no word on compaction or a missing binary", skill.Name, len(body))
		}
		if strings.Contains(body, "$") {
			t.Errorf("%s: the client substitutes for $", skill.Name)
		}
		for _, run := range regexp.MustCompile("!`(.*?)`").FindAllStringSubmatch(body, -1) {
			if head.Tools == "" || run[1] != "daybook "+skill.Name+" || true" {
				t.Errorf("%s: %q can abort the skill", skill.Name, run[1])
			}
		}
	}
}
