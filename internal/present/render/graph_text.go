package render

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/latchkey/latchkey/internal/present/render/scene"
)

// DOT writes the graph for Graphviz.
func (g *Graph) DOT(out io.Writer) error {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", `\`, `\\`)
	text := func(s string) string { return escape.Replace(scene.Printable(s)) }
	var b strings.Builder
	fmt.Fprintf(&b, "digraph locks {\n  graph [rankdir=LR, bgcolor=%q, pad=0.3]\n", paper.Hex())
	fmt.Fprintf(&b, "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=12, fontcolor=%q, margin=\"0.15,0.08\"]\n", ink.Hex())
	fmt.Fprintf(&b, "  edge [fontname=Helvetica, fontsize=11, fontcolor=%q, penwidth=2]\n", ink.Hex())
	for i, n := range g.nodes {
		label := fmt.Sprintf(`<font point-size="9" color=%q>%s</font>`, faintInk.Hex(), text(n.lines[0]))
		for _, line := range n.lines[1:] {
			label += "<br/>" + text(line)
		}
		fmt.Fprintf(&b, "  n%d [label=<%s>, fillcolor=%q, color=%q%s]\n", i+1, label, n.fill.Hex(), n.border.Hex(), when(n.isGate, ", style=filled"))
	}
	for _, e := range g.edges {
		fmt.Fprintf(&b, "  n%d -> n%d [color=%q%s%s%s]\n", e.from+1, e.to+1, e.color.Hex(),
			when(e.label != "", ", label=<"+text(e.label)+">"), when(e.twoWay, ", dir=none"), when(e.isLink, ", style=dashed"))
	}
	_, err := io.WriteString(out, b.String()+"}\n")
	return err
}

// Mermaid's maxTextSize and maxEdges, which a diagram cannot raise for itself.
const mostMermaidText, mostMermaidEdges = 50_000, 500

// Mermaid writes the graph as a Mermaid flowchart. If Mermaid would refuse it, it writes nothing and returns [ErrTooLarge].
func (g *Graph) Mermaid(out io.Writer) error {
	var b, styles strings.Builder
	b.WriteString("flowchart LR\n")
	for i, n := range g.nodes {
		lines := make([]string, len(n.lines))
		for k, line := range n.lines {
			lines[k] = mermaidText(line)
		}
		shape := `("%s")`
		if n.isGate {
			shape = `["%s"]`
		}
		fmt.Fprintf(&b, "  n%d"+shape+"\n", i+1, strings.Join(lines, "<br>"))
		fmt.Fprintf(&styles, "  style n%d fill:%s,stroke:%s,color:%s\n", i+1, n.fill.Hex(), n.border.Hex(), ink.Hex())
	}
	for i, e := range g.edges {
		arrow := map[[2]bool]string{{false, false}: "-->", {false, true}: "---", {true, false}: "-.->", {true, true}: "-.-"}[[2]bool{e.isLink, e.twoWay}]
		fmt.Fprintf(&b, "  n%d %s%s n%d\n", e.from+1, arrow, when(e.label != "", `|"`+mermaidText(e.label)+`"|`), e.to+1)
		fmt.Fprintf(&styles, "  linkStyle %d stroke:%s,stroke-width:2px\n", i, e.color.Hex())
	}
	text := b.String() + styles.String()
	if size := len(utf16.Encode([]rune(text))); size > mostMermaidText || len(g.edges) > mostMermaidEdges {
		return fmt.Errorf("%w: it has %d characters and %d edges, and Mermaid shows at most %d and %d",
			ErrTooLarge, size, len(g.edges), mostMermaidText, mostMermaidEdges)
	}
	_, err := io.WriteString(out, text)
	return err
}

// mermaidText writes as entities the characters that Mermaid could take for markup.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range scene.Printable(text) {
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,:_-+=()'", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
