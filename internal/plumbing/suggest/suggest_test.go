package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"gives", "needs", "boss_key", "a", "key"}
	for typed, want := range map[string]string{
		"give": "gives", "nedes": "needs", "BossKey": "boss_key", "kye": "key", "b": "", "A": "a", "teleport": "",
	} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}
