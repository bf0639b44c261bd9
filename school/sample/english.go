package sample

var english = syllabus{
	name: "English grammar",
	outline: `
Everyday English
	Nouns and articles (30)
		Plurals
		Articles
	Prepositions (30)
		Prepositions of time
		Prepositions of place
	Verbs (40)
		Present simple (2)
		Present continuous (1)
		Regular past (1)
		Irregular past (2)`,
	items: []group{
		{"Plurals", []written{
			typed(easy, "One box, two ____.", "boxes", "Nouns that end in -x, -s, -ch or -sh add *-es*."),
			typed(medium, "One city, three ____.", "cities", "After a consonant, -y becomes *-ies*."),
			pick(easy, "The ____ are playing in the garden.", "+children|childs|childrens|childes", "*Child* has an irregular plural: children."),
			pick(medium, "Brush your ____ twice a day.", "+teeth|tooths|teeths|toothes", "One tooth, many *teeth*."),
			pickAll(hard, "Which plurals are spelled correctly?", "+knives|+sheep|mouses|babys", "Knife becomes *knives*, and *sheep* does not change. The others are mice and babies."),
			typed(hard, "One leaf, a pile of ____.", "leaves", "Many nouns that end in -f change it to *-ves*."),
		}},
		{"Articles", []written{
			pick(easy, "She wants to be ____ engineer.", "+an|a|some|(no word)", "Jobs take an article, and *an* comes before a vowel sound."),
			pick(easy, "Look at ____ moon! It is so bright tonight.", "+the|a|an|(no word)", "There is only one, so we say *the* moon."),
			typed(medium, "Type *a* or *an*: We waited for half ____ hour.", "an", "The h in hour is silent, so the word starts with a vowel sound."),
			pick(medium, "I have a cat and a dog. ____ cat is black.", "+The|A|An|(no word)", "Use *the* for something that you have already mentioned."),
			judge(hard, "This sentence is correct: “He wears an uniform to school.”", false, "Uniform starts with the sound “you”, so it takes *a*."),
			pickAll(hard, "Which words take *an*?", "+umbrella|+honest boy|university|house", "The sound decides, not the letter: an umbrella, an honest boy."),
		}},
		{"Prepositions of time", []written{
			pick(easy, "The film starts ____ seven o’clock.", "+at|on|in|to", "Use *at* with clock times."),
			pick(easy, "We have football ____ Mondays.", "+on|at|in|by", "Use *on* with days."),
			typed(medium, "My birthday is ____ July.", "in", "Use *in* with months, seasons and years."),
			pick(hard, "I have lived here ____ 2019.", "+since|for|during|ago", "*Since* gives the starting point; for gives the length."),
			typed(medium, "The school trip is ____ 14 March.", "on", "Use *on* with dates."),
			pick(medium, "They stayed in Rome ____ two weeks.", "+for|since|at|on", "*For* says how long something lasts."),
		}},
		{"Prepositions of place", []written{
			pick(easy, "There is a clock ____ the wall.", "+on|in|at|into", "Use *on* for something that touches a surface."),
			pick(easy, "The milk is ____ the fridge. Open the door and look.", "+in|on|at|over", "Use *in* for something inside a space."),
			typed(medium, "The letter B comes ____ A and C in the alphabet.", "between|in between", "*Between* means with one thing on each side."),
			pick(medium, "Dad is waiting ____ the bus stop.", "+at|on|into|among", "Use *at* for a point where something happens."),
			pick(medium, "We stood ____ a big tree to keep out of the rain.", "+under|above|over|between", "*Under* means lower than something, and covered by it."),
			typed(hard, "I can’t see the board, because a tall boy is sitting in ____ of me.", "front", "*In front of* is the opposite of behind."),
		}},
		{"Present simple", []written{
			pick(easy, "My sister ____ to school every day.", "+walks|walk|walking|is walk", "With he, she or it, add *-s*."),
			typed(medium, "Tom ____ (watch) the news every evening. Use the present simple.", "watches", "After -ch, add *-es*."),
			pick(medium, "____ your brother like pizza?", "+Does|Do|Is|Has", "Questions with he, she or it begin with *does*."),
			typed(medium, "Make it negative. “She eats meat.” She ____ eat meat.", "doesn't|does not", "Use *doesn’t* and the plain verb."),
			pickAll(hard, "Which sentences are correct?", "+He studies French.|+They don’t live here.|She don’t swim.|Does he plays chess?", "Say “She doesn’t swim” and “Does he play chess?”"),
			judge(easy, "This sentence is correct: “Water boils at 100 degrees.”", true, "The present simple states facts."),
		}},
		{"Present continuous", []written{
			pick(easy, "Shh! The baby ____.", "+is sleeping|sleep|are sleeping|sleeping", "Use *is* and -ing for what is happening now."),
			typed(medium, "Look! The dogs are ____ (run) across the field.", "running", "Double the last letter after one short vowel: *running*."),
			pick(medium, "What ____ right now?", "+are you doing|you are doing|do you doing|are you do", "In a question, *are* comes before the subject."),
			typed(medium, "I am ____ (write) a story at the moment.", "writing", "Drop the final e before *-ing*."),
			pick(hard, "Which sentence is correct?", "+I know the answer.|I am knowing the answer.|I knowing the answer.|I am know the answer.", "Verbs of state, such as *know*, do not take the continuous."),
		}},
		{"Regular past", []written{
			typed(easy, "Yesterday we ____ (play) tennis.", "played", "Regular verbs add *-ed*."),
			typed(medium, "The bus ____ (stop) outside our school a minute ago.", "stopped", "Double the last letter after one short vowel: *stopped*."),
			pick(medium, "She ____ the heavy bag home last night.", "+carried|carryed|carries|carrying", "After a consonant, -y becomes *-ied*."),
			pick(hard, "____ the match on TV last Sunday?", "+Did you watch|Did you watched|Do you watched|Watched you", "After *did*, use the plain verb."),
			pick(medium, "It ____ yesterday, so we had a picnic.", "+didn’t rain|didn’t rained|doesn’t rain|not rained", "Use *didn’t* and the plain verb."),
		}},
		{"Irregular past", []written{
			typed(easy, "Last summer we ____ (go) to the seaside.", "went", "Go, *went*, gone."),
			pick(medium, "I ____ a new bike last week.", "+bought|buyed|boughted|buy", "Buy, *bought*, bought."),
			typed(hard, "The goalkeeper jumped and ____ (catch) the ball.", "caught", "Catch, *caught*, caught."),
			pick(easy, "She ____ a sandwich an hour ago.", "+ate|eated|eaten|eats", "Eat, *ate*, eaten."),
			pickAll(hard, "Which of these are correct past forms?", "+thought|+swam|runned|drinked", "The past of run is *ran*, and of drink, *drank*."),
			typed(medium, "We ____ (see) a fox in the garden last night.", "saw", "See, *saw*, seen."),
		}},
		{"Irregular past + Prepositions of time", []written{
			pick(hard, "My cousins ____ to visit us ____ Saturday.", "+came … on|came … in|comed … on|comed … in", "The past of come is *came*, and days take *on*."),
		}},
		{"Present simple + Present continuous", []written{
			pick(hard, "Ben usually ____ the bus, but today he ____.", "+takes … is walking|is taking … walks|take … is walking|takes … walking", "A habit takes the present simple; today’s exception takes the continuous."),
		}},
	},
}
