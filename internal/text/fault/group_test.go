package fault

import "testing"

func TestPanicReachesTheCaller(t *testing.T) {
	finished := false
	defer func() {
		if cause := recover(); cause != "broken" || !finished {
			t.Errorf("recovered %v; the other function finished: %v", cause, finished)
		}
	}()
	var g Group
	g.Go(func() { panic("broken") })
	g.Go(func() { finished = true })
	g.Wait()
}
