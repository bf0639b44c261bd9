package qti

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
)

// A value of QTI 2 or 3 is a list of texts: empty for NULL, and with one entry for a single value.
type value = []string

func truth(b bool) value { return value{strconv.FormatBool(b)} }

func isTrue(v value) bool { return len(v) == 1 && v[0] == "true" }

func numeral(x float64) value { return value{strconv.FormatFloat(x, 'g', -1, 64)} }

func numberOf(v value) (float64, bool) {
	if len(v) != 1 {
		return 0, false
	}
	x, err := strconv.ParseFloat(v[0], 64)
	return x, err == nil
}

func valuesOf(holder *xmltree.Node) (v value) {
	for _, node := range holder.Elements("value") {
		v = append(v, strings.Join(strings.Fields(node.Text()), " "))
	}
	return v
}

// machine runs an item's response processing.
type machine struct {
	*parcel.Entry
	declared  map[string]*xmltree.Node
	variables map[string]value
}

// same compares two values of a variable.
func (m *machine) same(id, a, b string) bool {
	switch m.declared[id].Attr("basetype") {
	case "string", "identifier":
		return a == b
	case "pair":
		first, second, _ := strings.Cut(a, " ")
		return a == b || second+" "+first == b
	}
	x, isNumber := numberOf(value{a})
	y, bothNumbers := numberOf(value{b})
	return a == b || isNumber && bothNumbers && compare(x, y) == 0
}

func (m *machine) matches(id string, a, b value) bool {
	equal := func(x, y string) bool { return m.same(id, x, y) }
	within := func(some, all value) bool {
		return !slices.ContainsFunc(some, func(x string) bool { return !slices.ContainsFunc(all, func(y string) bool { return equal(x, y) }) })
	}
	switch m.declared[id].Attr("cardinality") {
	case "ordered":
		return slices.EqualFunc(a, b, equal)
	case "single":
		// Some tools list alternatives as the correct response.
		return within(a, b) || within(b, a)
	}
	return len(a) == len(b) && within(a, b)
}

func (m *machine) mapped(id string) (total float64) {
	mapping := m.declared[id].Child("mapping")
	if m.variables[id] == nil {
		return 0
	}
	for _, given := range m.variables[id] {
		worth := mapping.Attr("defaultvalue")
		if i := slices.IndexFunc(mapping.Elements(), func(entry *xmltree.Node) bool {
			key := strings.Join(strings.Fields(entry.Attr("mapkey")), " ")
			return m.same(id, key, given) || entry.Attr("casesensitive") == "false" && strings.EqualFold(key, given)
		}); i >= 0 {
			worth = mapping.Elements()[i].Attr("mappedvalue")
		}
		x, _ := parcel.Number(worth) // Without a default it is 0.
		total += x
	}
	if low, ok := parcel.Number(mapping.Attr("lowerbound")); ok {
		total = max(total, low)
	}
	if high, ok := parcel.Number(mapping.Attr("upperbound")); ok {
		total = min(total, high)
	}
	return total
}

// score runs the rules on a response. Without rules, the declared mappings or correct responses count.
func (m *machine) score(processing *xmltree.Node, responses []string, r response) float64 {
	m.variables = map[string]value{"numAttempts": {"1"}}
	for id, declaration := range m.declared {
		if declaration.Name == "outcomedeclaration" {
			if m.variables[id] = valuesOf(declaration.Child("defaultvalue")); m.variables[id] == nil && isNumeric(declaration) {
				m.variables[id] = numeral(0)
			}
		} else {
			m.variables[id] = r[id]
		}
	}
	// Some tools award MAXSCORE without giving it a value.
	if most, _ := numberOf(m.variables["MAXSCORE"]); most == 0 {
		m.variables["MAXSCORE"] = numeral(1)
	}
	if processing.Elements() != nil {
		m.run(processing.Elements())
		score, _ := numberOf(m.variables[m.scoreName()]) // NULL scores nothing.
		return score
	}
	total, template := 0.0, strings.TrimSuffix(path.Base(cmp.Or(processing.Attr("template"), processing.Attr("templatelocation"))), ".xml")
	if !slices.Contains([]string{".", "match_correct", "map_response", "CC2_match", "CC2_match_basic", "CC2_map_response"}, template) {
		m.Refuse("Its scoring uses “{{rule}}”, which Ogive cannot reproduce.", "rule", template)
	}
	for _, id := range responses {
		correct := valuesOf(m.declared[id].Child("correctresponse"))
		if m.declared[id].Child("mapping") != nil && (!strings.Contains(template, "match") || correct == nil) {
			total += m.mapped(id)
		} else if r[id] != nil && correct != nil && m.matches(id, r[id], correct) {
			total++
		}
	}
	return total
}

func (m *machine) scoreName() string {
	if m.declared["SCORE"] == nil && m.declared["score"] != nil {
		return "score"
	}
	return "SCORE"
}

func isNumeric(declaration *xmltree.Node) bool {
	return declaration.Attr("basetype") == "float" || declaration.Attr("basetype") == "integer"
}

// run reports whether processing goes on.
func (m *machine) run(rules []*xmltree.Node) bool {
	for _, rule := range rules {
		goOn := true
		switch parts := rule.Elements(); {
		case rule.Name == "setoutcomevalue" && parts != nil:
			m.variables[rule.Attr("identifier")] = m.evaluate(parts[0])
		case rule.Name == "responsecondition":
			goOn = m.branch(parts)
		case rule.Name == "responseprocessingfragment":
			goOn = m.run(parts)
		case rule.Name == "exitresponse":
			goOn = false
		default:
			m.Refuse("Its scoring uses “{{rule}}”, which Ogive cannot reproduce.", "rule", rule.Name)
		}
		if !goOn {
			return false
		}
	}
	return true
}

func (m *machine) branch(branches []*xmltree.Node) bool {
	for _, branch := range branches {
		if parts := branch.Elements(); branch.Name == "responseelse" {
			return m.run(parts)
		} else if parts != nil && isTrue(m.evaluate(parts[0])) {
			return m.run(parts[1:])
		}
	}
	return true
}

func (m *machine) evaluate(node *xmltree.Node) value {
	id := node.Attr("identifier")
	switch node.Name {
	case "basevalue":
		return value{strings.Join(strings.Fields(node.Text()), " ")}
	case "variable":
		return m.variables[id]
	case "correct":
		return valuesOf(m.declared[id].Child("correctresponse"))
	case "default":
		return valuesOf(m.declared[id].Child("defaultvalue"))
	case "mapresponse":
		return numeral(m.mapped(id))
	case "null":
		return nil
	}
	var args []value
	for _, child := range node.Elements() {
		args, id = append(args, m.evaluate(child)), cmp.Or(id, child.Attr("identifier"))
	}
	anyNull := args == nil || slices.ContainsFunc(args, func(v value) bool { return len(v) == 0 })
	switch node.Name {
	case "multiple", "ordered":
		return slices.Concat(args...)
	case "isnull":
		return truth(anyNull)
	case "containersize":
		return numeral(float64(len(slices.Concat(args...))))
	case "and", "or":
		if decisive := truth(node.Name == "or"); slices.ContainsFunc(args, func(v value) bool { return slices.Equal(v, decisive) }) {
			return decisive
		} else if !anyNull {
			return truth(node.Name == "and")
		}
	}
	if anyNull {
		return nil
	}
	return m.apply(node, id, args)
}

// apply works out an operator whose arguments are not NULL.
func (m *machine) apply(node *xmltree.Node, id string, args []value) value {
	first, last := args[0], args[len(args)-1]
	switch node.Name {
	case "not":
		return truth(!isTrue(first))
	case "match":
		return truth(m.matches(id, first, last))
	case "member", "contains":
		if node.Name == "contains" || len(first) > 1 {
			first, last = last, first
		}
		return truth(len(without(first, last)) == 0)
	case "delete":
		return without(last, first)
	case "index":
		if n, err := strconv.Atoi(node.Attr("n")); err == nil && n >= 1 && n <= len(first) {
			return first[n-1 : n]
		}
		return nil
	case "stringmatch":
		if node.Attr("substring") != "true" {
			return truth(first[0] == last[0] || node.Attr("casesensitive") == "false" && strings.EqualFold(first[0], last[0]))
		}
	}
	if !slices.Contains(arithmetic, node.Name) {
		m.Refuse("Its scoring uses “{{rule}}”, which Ogive cannot reproduce.", "rule", node.Name)
		return nil
	}
	numbers := make([]float64, len(args))
	for i, arg := range args {
		var ok bool
		if numbers[i], ok = numberOf(arg); !ok {
			return nil
		}
	}
	return calculate(node, numbers)
}

var arithmetic = strings.Fields("sum product subtract divide min max round truncate integertofloat gt gte lt lte equal equalrounded")

func calculate(node *xmltree.Node, numbers []float64) value {
	x, y := numbers[0], numbers[len(numbers)-1]
	if accepted := bounds["var"+node.Name]; accepted != nil {
		return truth(slices.Contains(accepted, compare(x, y)))
	}
	switch node.Name {
	case "equal", "equalrounded":
		// The standard puts the tolerance around the first number, but tools mean it around the key.
		if node.Elements()[0].Name == "variable" {
			x, y = y, x
		}
		low, high := window(node, x)
		above, below := compare(y, low), compare(y, high)
		return truth((above > 0 || above == 0 && node.Attr("includelowerbound") != "false") &&
			(below < 0 || below == 0 && node.Attr("includeupperbound") != "false" && node.Name == "equal"))
	case "sum":
		for _, term := range numbers[1:] {
			x += term
		}
	case "product":
		for _, factor := range numbers[1:] {
			x *= factor
		}
	case "subtract":
		x -= y
	case "divide":
		x /= y
	case "min":
		x = slices.Min(numbers)
	case "max":
		x = slices.Max(numbers)
	case "round":
		x = math.Floor(x + 0.5)
	case "truncate":
		x = math.Trunc(x)
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return numeral(x)
}

// window returns the numbers that a comparison counts as equal to a key.
func window(node *xmltree.Node, key float64) (low, high float64) {
	if node.Name == "equalrounded" {
		figures, _ := parcel.Number(node.Attr("figures")) // The attribute is required.
		if node.Attr("roundingmode") != "decimalPlaces" && key != 0 {
			figures -= math.Floor(math.Log10(math.Abs(key))) + 1
		}
		step := math.Pow(10, -min(max(figures, -15), 15))
		return (math.Round(key/step) - 0.5) * step, (math.Round(key/step) + 0.5) * step
	}
	tolerances := strings.Fields(node.Attr("tolerance"))
	if mode := node.Attr("tolerancemode"); mode == "" || mode == "exact" || len(tolerances) == 0 {
		return key, key
	}
	below, _ := parcel.Number(tolerances[0]) // What is not a number allows nothing.
	above, _ := parcel.Number(tolerances[len(tolerances)-1])
	if node.Attr("tolerancemode") == "relative" {
		below, above = math.Abs(key)*below/100, math.Abs(key)*above/100
	}
	return key - below, key + above
}
