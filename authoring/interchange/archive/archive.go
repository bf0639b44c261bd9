// Package archive reads and writes Ogive's own format: a zip file with the bank
// as JSON, as the API has it, and its media named by their hashes.
package archive

import (
	"encoding/json"
	"path"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/media"
)

const (
	contents = "ogive-bank.json"
	version  = 1
)

type bank struct {
	Version int               `json:"version"`
	Name    string            `json:"name"`
	Nodes   []tree.Node       `json:"nodes"`
	Items   []json.RawMessage `json:"items"`
}

type stored struct {
	items.Draft
	Status     items.Status      `json:"status"`
	Calibrated *items.Calibrated `json:"calibrated,omitempty"`
}

// Write returns the archive.
func Write(p *parcel.Parcel) ([]byte, error) {
	b, files := bank{Version: version, Name: p.Title, Nodes: p.Nodes}, map[string][]byte{}
	for _, e := range p.Entries {
		encoded, err := json.Marshal(stored{items.Draft{Content: e.Encode(), Parameters: e.Parameters, Links: e.Links, AllNeeded: e.AllNeeded, Tags: e.Tags}, e.Status, e.Calibrated})
		if err != nil {
			return nil, err
		}
		b.Items = append(b.Items, encoded)
	}
	for _, file := range p.Media {
		files["media/"+parcel.FileName(file)] = file.Bytes
	}
	var err error
	if files[contents], err = json.Marshal(b); err != nil {
		return nil, err
	}
	return parcel.Zip(files)
}

func find(z *parcel.Package) string {
	for _, name := range z.Names {
		if path.Base(name) == contents {
			return name
		}
	}
	return ""
}

// Claims reports whether a zip file is an archive.
func Claims(z *parcel.Package) bool { return find(z) != "" }

// Read adds the contents of an archive.
func Read(p *parcel.Parcel, z *parcel.Package) error {
	p.Format = "ogive"
	var b bank
	if err := json.Unmarshal(z.Read(find(z)), &b); err != nil {
		return fault.Invalid("file", "This archive is damaged: {{reason}}", "reason", err)
	}
	if b.Version > version {
		return fault.Invalid("file", "This archive is from a newer Ogive. Upgrade this one to read it.")
	}
	concepts, err := readNodes(p, b.Nodes)
	if err != nil {
		return err
	}
	for _, name := range z.Names {
		if path.Base(path.Dir(name)) != "media" {
			continue
		}
		if file, err := media.NewFile(z.Read(name)); err != nil || parcel.FileName(file) != path.Base(name) {
			p.Remark(parcel.File(name), "This file is damaged, so items that use it will not show it.")
		} else {
			p.Media[file.ID] = file
		}
	}
	for i, encoded := range b.Items {
		readItem(p.Add(text.Say("item {{number}}", "number", i+1)), encoded, concepts)
	}
	return nil
}

// readNodes returns the parcel's id for each concept of the archive.
func readNodes(p *parcel.Parcel, nodes []tree.Node) (map[int64]int64, error) {
	paths, concepts := map[int64][]string{0: {}}, map[int64]int64{}
	for _, node := range nodes {
		above := paths[node.ParentID]
		if above == nil || len(above) == 3 || paths[node.ID] != nil || text.Tidy(node.Name) == "" || node.Weight != 0 && tree.CheckWeight(node.Weight) != nil {
			return nil, fault.Invalid("file", "The archive’s curriculum is damaged at “{{name}}”.", "name", parcel.Excerpt(node.Name))
		}
		paths[node.ID] = append(above[:len(above):len(above)], node.Name)
		own := p.Node(paths[node.ID]...)
		if own.Weight, own.Note = node.Weight, node.Note; own.Level == tree.Concept {
			concepts[node.ID] = own.ID
		}
	}
	return concepts, nil
}

func readItem(e *parcel.Entry, encoded []byte, concepts map[int64]int64) {
	var s stored
	err := json.Unmarshal(encoded, &s)
	if err == nil {
		e.Question, err = s.Content.Decode()
	}
	e.RefuseFor(err)
	e.Parameters, e.AllNeeded, e.Tags, e.Status, e.Calibrated = s.Parameters, s.AllNeeded, s.Tags, s.Status, s.Calibrated
	for _, link := range s.Links {
		if link.ConceptID = concepts[link.ConceptID]; link.ConceptID == 0 {
			e.Refuse("One of its concepts is not in the archive.")
		}
		e.Links = append(e.Links, link)
	}
	var marking *item.ByHand
	switch b := e.Body.(type) {
	case *item.EssayBody:
		marking = &b.ByHand
	case *item.SpeakingBody:
		marking = &b.ByHand
	}
	// Rubrics are not part of a bank, and here the id may be someone else's.
	if marking != nil && marking.RubricID != 0 {
		marking.RubricID = 0
		e.Note("It was marked with a rubric. Choose one again.")
	}
	if c := e.Calibrated; c != nil && (!(c.Ability.Curve.A > 0 && c.Ability.Curve.C >= 0 && c.Ability.Curve.S >= 0 && c.Ability.Curve.C+c.Ability.Curve.S < 1) ||
		c.Diagnosis != nil && !(c.Diagnosis.C >= 0 && c.Diagnosis.S >= 0 && c.Diagnosis.C+c.Diagnosis.S < 1)) {
		e.Calibrated = nil
		e.Note("Its calibrated values are impossible, and are left out.")
	}
}
