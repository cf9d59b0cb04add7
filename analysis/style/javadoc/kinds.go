package javadoc

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A family is things that the sibling classes of an exercise are named after. Once a class is renamed or deleted,
// only such a list can tell that a word in a comment was its name.
type family struct {
	groups string // can name a class of the family, and are true of many: a comment may call a hawk a bird
	kinds  string
}

var families = [...]family{
	{
		groups: "animal plant organism creature species predator prey carnivore herbivore omnivore mammal reptile bird fish insect " +
			"pet cat dog grass tree flower bush algae plankton seal fly bear",
		kinds: "alligator ant antelope badger bat bee beetle bison boar buffalo butterfly cactus camel caterpillar cheetah chicken cod " +
			"cow coyote crab cricket crocodile crow deer dingo dolphin donkey duck eagle elephant elk falcon fern fox frog gazelle giraffe goat " +
			"goose gorilla grasshopper hamster hare hawk hedgehog hippo horse hyena iguana impala jaguar jellyfish kangaroo koala krill " +
			"leopard lion lizard lobster lynx mammoth monkey moose mouse mushroom oak octopus orca otter owl panda panther parrot penguin pig " +
			"pigeon rabbit raccoon rat reindeer rhino salmon sardine scorpion seaweed shark sheep shrimp sloth snail snake sparrow spider " +
			"squid squirrel tiger toad tortoise tuna turtle vulture walrus whale wolf worm zebra",
	},
	// A square is a rectangle and a circle an ellipse, so those are groups.
	{groups: "shape polygon rectangle square ellipse", kinds: "circle triangle pentagon hexagon trapezoid cylinder sphere cone"},
	{groups: "vehicle", kinds: "car truck bus van bicycle motorcycle scooter boat"},
}

// noun is a word of a family.
type noun struct {
	family *family
	isKind bool
}

var nouns = sync.OnceValue(func() map[string]noun {
	all := map[string]noun{}
	for i := range families {
		for word := range strings.FieldsSeq(families[i].groups) {
			all[word] = noun{&families[i], false}
		}
		for word := range strings.FieldsSeq(families[i].kinds) {
			all[word] = noun{&families[i], true}
		}
	}
	return all
})

// The endings of plurals, each with its singular's. The first is for a word that is no plural.
var plurals = [...][2]string{
	{"", ""}, {"s", ""}, {"ses", "s"}, {"xes", "x"}, {"hes", "h"}, {"oes", "o"},
	{"ies", "y"}, {"ves", "f"}, {"mice", "mouse"}, {"geese", "goose"},
}

// singular gives the first form of a word in lower case that is known.
func singular(word string, known func(string) bool) (string, bool) {
	for _, ending := range plurals {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok {
			if form := stem + ending[1]; known(form) {
				return form, true
			}
		}
	}
	return word, false
}

func isNoun(word string) bool { return nouns()[word].family != nil }

// nounForms gives the singular of each form that a noun can have.
var nounForms = sync.OnceValue(func() map[string]string {
	forms := make(map[string]string, 3*len(nouns()))
	for word := range nouns() {
		for _, ending := range plurals {
			if stem, ok := strings.CutSuffix(word, ending[1]); ok {
				forms[stem+ending[0]], _ = singular(stem+ending[0], isNoun)
			}
		}
	}
	return forms
})

// nounStarts has a bit for the first three letters of each form of a noun, in either case. It spares most words a look-up.
var nounStarts = sync.OnceValue(func() *[32][32]uint32 {
	starts := new([32][32]uint32)
	for form := range nounForms() {
		starts[form[0]%32][form[1]%32] |= 1 << (form[2] % 32)
	}
	return starts
})

// nounIn gives the singular in lower case of a word that is a noun, or "". It runs on every word of every comment.
func nounIn(word []byte) string {
	if len(word) < 3 || nounStarts()[word[0]%32][word[1]%32]>>(word[2]%32)&1 == 0 {
		return ""
	}
	var buffer [32]byte
	lower := buffer[:0]
	for _, c := range word {
		if c >= utf8.RuneSelf {
			return nounForms()[strings.ToLower(string(word))]
		}
		lower = append(lower, c|0x20) // which turns no digit or underscore into a letter
	}
	return nounForms()[string(lower)]
}

// nounsOf splits a type's name into words in lower case, with those of a family in the singular.
func nounsOf(name string) (words []string) {
	start := 0
	for i, r := range name + "A" {
		if unicode.IsUpper(r) && i > start {
			word, _ := singular(strings.ToLower(name[start:i]), isNoun)
			words, start = append(words, word), i
		}
	}
	return words
}
