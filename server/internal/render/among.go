package render

import (
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
)

// among ends a rank: " of CS 101", " of CS 101's methods" or " of the cohort's files".
func among(r profile.Reading) string {
	if r.Class != "" && r.Peers == profile.Methods {
		return amongBriefly(r) + "'s " + string(r.Peers)
	}
	return amongBriefly(r)
}

func amongBriefly(r profile.Reading) string {
	if r.Class != "" {
		return " of " + Printable(r.Class)
	}
	return " of the cohort's " + string(r.Peers)
}

// amongInLens cuts a long name, which would push the rank out of the lens. VS Code makes an icon of $(name) there.
func amongInLens(r profile.Reading) string {
	return Shorten(strings.ReplaceAll(amongBriefly(r), "$(", "$ ("), LensWidth/3)
}

// likeSize follows among where the peers are only those with about as much code.
func likeSize(r profile.Reading) string {
	switch {
	case r.Peers == profile.Authors:
		return " with about as much code"
	case r.Class != "":
		return " in files of like size"
	}
	return " of like size"
}
