package learn

// The named recipes list their inputs by feature id, so a new feature enters a model only when it is added here.

// StyleInputs are the default recipe's. Each has meaning for one file. Left out are english-names, which measures a
// mother tongue; classes, whose rate in a file of one class is only that file's length; prints, which tells a
// console exercise from any other task; and the two of call chains, which in students' code mostly count
// System.out.println. No labels went into this choice.
var StyleInputs = []string{
	"brace-use", "brace-consistency", "brace-placement", "indentation", "line-length-mean", "line-length-p80",
	"whitespace-ratio", "operator-spacing", "multi-statement", "aligned-assignments", "aligned-comments",
	"aligned-brackets", "aligned-punctuation", "variable-name-length-mean", "variable-name-length-p80",
	"naming", "vocabulary", "comment-ratio", "comment-lines", "comment-length-mean", "comment-length-p80",
	"comment-length-max", "commented-code", "functions", "method-length-mean", "method-length-p80", "method-length-max",
	"logic-blocks", "nesting-max", "complexity-mean", "complexity-max", "duplication",
	"methods-per-class-mean", "methods-per-class-p80", "methods-per-class-max", "imports", "foreign-classes", "loops",
	"switch-ratio", "catches", "allocations", "minus-one", "syntax-breadth",
}

// bielInputs are the 35 features of Biel, Kuta and Kitowski.
var bielInputs = []string{
	"brace-use", "brace-consistency", "brace-placement", "indentation", "line-length-mean", "line-length-p80",
	"whitespace-ratio", "multi-statement", "aligned-assignments", "aligned-comments", "aligned-brackets",
	"aligned-punctuation", "variable-name-length-mean", "variable-name-length-p80", "english-names", "naming",
	"comment-ratio", "comment-length-mean", "comment-length-p80", "comment-length-max", "commented-code",
	"method-length-mean", "method-length-p80", "method-length-max", "logic-blocks", "nesting-max", "duplication",
	"methods-per-class-mean", "methods-per-class-p80", "methods-per-class-max", "switch-ratio", "minus-one",
	"chain-depth-p80", "chain-depth-max", "syntax-breadth",
}

// prhlt3Inputs are hf1, hf4, hf8, hf9 and hf10 of Giménez and Paredes.
var prhlt3Inputs = []string{"comment-lines", "classes", "distinct-classes", "same-class-files", "foreign-classes"}
