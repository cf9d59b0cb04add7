package syntax

// Kind is what a node is, in the terms that features need. Several of the grammar's symbols can share one.
type Kind uint8

// The kinds. None is the kind of a node that does not exist, and Other of all that have no name here.
const (
	None Kind = iota
	Other
	Error
	Root
	comment

	Package
	Import
	Class
	Interface
	Enum
	Record
	AnnotationType
	TypeBody
	EnumMembers
	EnumConstant
	Field
	Method
	Constructor
	AnnotationElement
	StaticInitializer
	Modifiers
	Annotation
	Parameters
	Parameter
	Varargs
	LambdaParameters
	Declarator
	TypeParameters
	TypeArguments
	QualifiedType
	QualifiedName
	Dimensions
	Throws

	Block
	Variable
	ExpressionStatement
	ConstructorCall
	Labelled
	Assert
	Break
	Continue
	Return
	Yield
	Throw
	Synchronized
	If
	For
	ForEach
	While
	Do
	Switch
	SwitchBlock
	CaseGroup
	CaseRule
	CaseLabel
	Try
	TryWithResources
	Resource
	Catch
	Finally

	Assignment
	Binary
	Unary
	Update
	Ternary
	Cast
	InstanceOf
	Pattern
	Lambda
	MethodReference
	Call
	FieldAccess
	NewObject
	NewArray
	ArrayInitializer
	Parenthesized

	Name
	TypeName
	Number
	String
	Character
	Boolean

	OpenBrace
	CloseBrace
	OpenParen
	OpenBracket
	Semicolon
	Comma
	Dot
	Colon
	Question
	Arrow
	Assign
	Comparison
	Logical
	Bitwise
	Minus
	CaseWord
	ElseWord
	FinalWord
	NewWord
	WhileWord

	// Kinds is the number of kinds.
	Kinds
)

// symbolNames gives the grammar's symbols for each kind, with spaces between.
var symbolNames = [Kinds]string{
	Root: "program", comment: "line_comment block_comment",

	Package: "package_declaration", Import: "import_declaration",
	Class: "class_declaration", Interface: "interface_declaration", Enum: "enum_declaration",
	Record: "record_declaration", AnnotationType: "annotation_type_declaration",
	TypeBody:    "class_body interface_body enum_body annotation_type_body",
	EnumMembers: "enum_body_declarations", EnumConstant: "enum_constant",
	Field: "field_declaration constant_declaration", Method: "method_declaration",
	Constructor:       "constructor_declaration compact_constructor_declaration",
	AnnotationElement: "annotation_type_element_declaration", StaticInitializer: "static_initializer",
	Modifiers: "modifiers", Annotation: "annotation marker_annotation",
	Parameters: "formal_parameters", Parameter: "formal_parameter catch_formal_parameter",
	Varargs: "spread_parameter", LambdaParameters: "inferred_parameters", Declarator: "variable_declarator",
	TypeParameters: "type_parameters", TypeArguments: "type_arguments",
	QualifiedType: "scoped_type_identifier", QualifiedName: "scoped_identifier",
	Dimensions: "dimensions", Throws: "throws",

	Block: "block constructor_body", Variable: "local_variable_declaration",
	ExpressionStatement: "expression_statement", ConstructorCall: "explicit_constructor_invocation",
	Labelled: "labeled_statement", Assert: "assert_statement", Break: "break_statement",
	Continue: "continue_statement", Return: "return_statement", Yield: "yield_statement",
	Throw: "throw_statement", Synchronized: "synchronized_statement",
	If: "if_statement", For: "for_statement", ForEach: "enhanced_for_statement",
	While: "while_statement", Do: "do_statement",
	Switch: "switch_expression", SwitchBlock: "switch_block", CaseGroup: "switch_block_statement_group",
	CaseRule: "switch_rule", CaseLabel: "switch_label",
	Try: "try_statement", TryWithResources: "try_with_resources_statement", Resource: "resource",
	Catch: "catch_clause", Finally: "finally_clause",

	Assignment: "assignment_expression", Binary: "binary_expression", Unary: "unary_expression",
	Update: "update_expression", Ternary: "ternary_expression", Cast: "cast_expression",
	InstanceOf: "instanceof_expression", Pattern: "type_pattern record_pattern_component",
	Lambda: "lambda_expression", MethodReference: "method_reference",
	Call: "method_invocation", FieldAccess: "field_access",
	NewObject: "object_creation_expression", NewArray: "array_creation_expression",
	ArrayInitializer: "array_initializer", Parenthesized: "parenthesized_expression",

	Name: "identifier underscore_pattern", TypeName: "type_identifier",
	Number: "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal " +
		"decimal_floating_point_literal hex_floating_point_literal",
	String: "string_literal", Character: "character_literal", Boolean: "true false",

	OpenBrace: "{", CloseBrace: "}", OpenParen: "(", OpenBracket: "[", Semicolon: ";",
	Comma: ",", Dot: ".", Colon: ":", Question: "?", Arrow: "->",
	Assign: "= += -= *= /= &= |= ^= %= <<= >>= >>>=", Comparison: "< > <= >= == !=",
	Logical: "&& ||", Bitwise: "& | ^ << >> >>>", Minus: "-",
	CaseWord: "case", ElseWord: "else", FinalWord: "final", NewWord: "new", WhileWord: "while",
}

// Set is a set of kinds.
type Set [2]uint64

// SetOf makes a set.
func SetOf(kinds ...Kind) Set { return Set{}.With(kinds...) }

// With gives the set with more kinds.
func (s Set) With(kinds ...Kind) Set {
	for _, k := range kinds {
		s[k>>6] |= 1 << (k & 63)
	}
	return s
}

// Union gives the kinds of both sets.
func (s Set) Union(other Set) Set { return Set{s[0] | other[0], s[1] | other[1]} }

// Has reports whether the set holds a kind.
func (s Set) Has(k Kind) bool { return s[k>>6&1]>>(k&63)&1 != 0 }

// Families of kinds.
var (
	Types     = SetOf(Class, Interface, Enum, Record, AnnotationType)
	Functions = SetOf(Method, Constructor)
	Members   = Types.Union(Functions).With(Field, AnnotationElement, StaticInitializer)
	Loops     = SetOf(For, ForEach, While, Do)
	Branching = Loops.With(If)
	Tries     = SetOf(Try, TryWithResources)
	Compound  = Branching.Union(Tries).With(Switch, Synchronized)
	// Statements leaves out blocks and the empty statement. A Switch can also be an expression.
	Statements = Compound.With(Variable, ExpressionStatement, ConstructorCall, Labelled, Assert,
		Break, Continue, Return, Yield, Throw)
	// Braced nodes start with the brace that opens a list of members, statements or cases.
	Braced = SetOf(Block, TypeBody, SwitchBlock)
	// Lists have members or statements as their children.
	Lists = SetOf(Root, Block, TypeBody, EnumMembers, CaseGroup)
)
