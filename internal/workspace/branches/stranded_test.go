package branches

import (
	"maps"
	"reflect"
	"testing"

	"github.com/daybook/daybook/internal/workspace/local"
)

func TestSettlingAProposalDropsOnlyTheBlocksThatItCovered(t *testing.T) {
	copies := []local.Copy{
		{ID: "a", File: "f", Branch: "feat"}, {ID: "x", File: "f", Branch: "other"}, {ID: "b", File: "f", Branch: "feat"}, {ID: "c", File: "f", Branch: "feat"},
	}
	drop := map[string]bool{}
	groups := unsettled(copies, map[string]bool{strandedID(copies[2]): true}, drop)
	if want := [][]local.Copy{{copies[3]}, {copies[1]}}; !reflect.DeepEqual(groups, want) {
		t.Errorf("waiting: %+v", groups)
	}
	if want := map[string]bool{strandedID(copies[0]): true, strandedID(copies[2]): true}; !maps.Equal(drop, want) {
		t.Errorf("dropped: %v", drop)
	}
}
