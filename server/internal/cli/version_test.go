package cli

import "testing"

func TestOnlyATagIsAVersion(t *testing.T) {
	for recorded, want := range map[string]string{
		"v0.2.0":                               "0.2.0",
		"v1.0.0-rc.1":                          "1.0.0-rc.1",
		"v0.2.0+dirty":                         developmentVersion,
		"v0.0.0-20260102150405-abcdef123456":   developmentVersion,
		"v0.2.1-0.20260102150405-abcdef123456": developmentVersion,
		"(devel)":                              developmentVersion,
		"":                                     developmentVersion,
	} {
		if got := versionOfModule(recorded); got != want {
			t.Errorf("%q gives %q, want %q", recorded, got, want)
		}
	}
}
