package match

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// The shortcuts in Groups must never hide a pair that comparing all would find.
func TestGroupsMissNoPair(t *testing.T) {
	random, pairs := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		subjects := make([]Subject, 2)
		for i := range subjects {
			for stem := range 12 {
				if random.IntN(4) > 0 {
					subjects[i] = append(subjects[i], strconv.Itoa(stem))
				}
			}
			slices.Sort(subjects[i])
		}
		found := len(Groups(subjects, Most))
		pairs += found
		if (found == 1) != subjects[0].Alike(subjects[1]) {
			t.Fatalf("%d groups for %v", found, subjects)
		}
	}
	if pairs < 200 || pairs > 1800 {
		t.Errorf("%d of 2000 were alike, which tests only one side", pairs)
	}
}
