package tiled

import (
	"maps"
	"slices"
	"strconv"

	"github.com/latchkey/latchkey/internal/format/editor"
)

// maxMembers bounds a class's members with those of the classes inside it, whose number can double with each level.
const maxMembers = 4096

type typeDoc struct {
	Name, StorageType string
	Members           propertyList // of a class
	Values            []string     // of an enum
	ValuesAsFlags     bool
}

// classes are the custom types of a Tiled project.
type classes struct {
	types    map[string]*typeDoc
	defaults map[string]editor.Properties
}

func newClasses(doc *projectDoc) *classes {
	c := &classes{types: map[string]*typeDoc{}, defaults: map[string]editor.Properties{}}
	for i, t := range doc.PropertyTypes {
		c.types[t.Name] = &doc.PropertyTypes[i]
	}
	return c
}

// of returns the default members of a class.
func (c *classes) of(name string) editor.Properties {
	defaults, done := c.defaults[name]
	if t := c.types[name]; !done && t != nil && name != "" {
		c.defaults[name] = nil // a class that contains itself ends here
		defaults = c.flatten(t.Members)
		c.defaults[name] = defaults
	}
	return defaults
}

func (c *classes) flatten(list propertyList) editor.Properties {
	if len(list) == 0 {
		return nil
	}
	flat := make(editor.Properties, len(list))
	for _, p := range list {
		c.add(flat, p.Name, p)
	}
	return flat
}

func (c *classes) add(flat editor.Properties, name string, p propertyDoc) {
	table, isTable := p.Value.(map[string]any)
	if p.Type != "class" && !isTable {
		flat[name] = c.value(p)
		return
	}
	if defaults := c.of(p.PropertyType); len(flat)+len(defaults) <= maxMembers {
		for member, value := range defaults {
			if _, set := flat[name+"."+member]; !set {
				flat[name+"."+member] = value
			}
		}
	}
	list, _ := p.Value.(propertyList)
	for _, member := range slices.Sorted(maps.Keys(table)) {
		// JSON leaves out the types of members, which only the project has.
		typed := c.declared(p.PropertyType, member)
		typed.Name, typed.Value = member, table[member]
		list = append(list, typed)
	}
	for _, member := range list {
		c.add(flat, name+"."+member.Name, member)
	}
}

func (c *classes) declared(class, member string) propertyDoc {
	if t := c.types[class]; t != nil {
		if i := slices.IndexFunc(t.Members, func(p propertyDoc) bool { return p.Name == member }); i >= 0 {
			return t.Members[i]
		}
	}
	return propertyDoc{}
}

func (c *classes) value(p propertyDoc) editor.Value {
	if p.Type == "list" {
		var list editor.Value
		for _, item := range items(p.Value) {
			list = append(list, c.value(item)...)
		}
		return list
	}
	value := editor.Plain(p.Value)
	if len(value) != 1 {
		return value
	}
	if p.Type == "object" {
		if value[0].IsRef = true; value[0].Text == "0" {
			return nil
		}
	}
	if enum := c.types[p.PropertyType]; enum != nil && enum.StorageType == "int" {
		if n, err := strconv.Atoi(value[0].Text); err == nil {
			return enum.names(n)
		}
	}
	return value
}

func items(list any) propertyList {
	typed, _ := list.(propertyList)
	decoded, _ := list.([]any)
	for _, element := range decoded {
		item := propertyDoc{Value: element}
		if table, ok := element.(map[string]any); ok {
			item.Type, _ = table["type"].(string)
			item.PropertyType, _ = table["propertytype"].(string)
			item.Value = table["value"]
		}
		typed = append(typed, item)
	}
	return typed
}

// names returns what the editor shows for an enum that is saved as a number.
func (t *typeDoc) names(n int) editor.Value {
	var names editor.Value
	for i, name := range t.Values {
		if t.ValuesAsFlags && n>>i&1 != 0 || !t.ValuesAsFlags && n == i {
			names = append(names, editor.Text(name)...)
		}
	}
	return names
}
