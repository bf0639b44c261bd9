package tracing

// Eases say how much easier than expected items have turned out, in log-odds.
// An item's ease adds to that of its main concept, which adds to that of all.
type Eases struct {
	All             float32
	Concepts, Items map[int64]float32
}

func (e Eases) of(it *Item) float32 {
	return it.Ease + e.All + e.Concepts[it.MainConcept()] + e.Items[it.ID]
}

// fitEases fits a Rasch model with standard normal priors, one kind of effect at a time, so that
// an item is not called hard because an adaptive test gave it to strong students.
func fitEases(students []History) Eases {
	const rounds = 8
	const all, concept, item, student, kinds = 0, 1, 2, 3, 4
	type row struct {
		places     [kinds]int32
		logit, hit float32
	}
	rows, places := make([]row, 0, countAnswers(students)), [kinds]map[int64]int32{{}, {}, {}, {}}
	for i, history := range students {
		for _, answer := range history {
			r := row{logit: answer.Ease, hit: answer.outcome()}
			for kind, id := range [kinds]int64{0, answer.MainConcept(), answer.ID, int64(i)} {
				place, known := places[kind][id]
				if !known {
					place = int32(len(places[kind]))
					places[kind][id] = place
				}
				r.places[kind] = place
			}
			rows = append(rows, r)
		}
	}
	var effects [kinds][]float64
	for kind := range kinds {
		effects[kind] = make([]float64, len(places[kind]))
	}
	for range rounds {
		for kind, effect := range effects {
			step, curvature := make([]float64, len(effect)), make([]float64, len(effect))
			for _, r := range rows {
				p := sigmoid(float64(r.logit))
				step[r.places[kind]] += float64(r.hit) - p
				curvature[r.places[kind]] += p * (1 - p)
			}
			for i := range effect {
				step[i] = min(max((step[i]-effect[i])/(curvature[i]+1), -1), 1)
				effect[i] += step[i]
			}
			for i := range rows {
				rows[i].logit += float32(step[rows[i].places[kind]])
			}
		}
	}
	byID := func(kind int) map[int64]float32 {
		values := make(map[int64]float32, len(places[kind]))
		for id, place := range places[kind] {
			values[id] = float32(effects[kind][place])
		}
		return values
	}
	return Eases{byID(all)[0], byID(concept), byID(item)}
}
