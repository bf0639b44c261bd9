package sample

var fractions = syllabus{
	name: "Fractions",
	outline: `
Fractions
	Understanding fractions (40)
		Parts of a whole (1)
		Equivalent fractions (2)
		Simplifying (1)
		Comparing (1)
	Calculating (45)
		Adding like fractions (1)
		Fraction of an amount (1)
		Adding unlike fractions (2)
	Beyond one whole (15)
		Mixed numbers`,
	items: []group{
		{"Parts of a whole", []written{
			pick(easy, "A pizza is cut into 8 equal slices. Mia eats 3. What fraction of the pizza does she eat?", "+3/8|3/5|5/8|8/3", "The bottom number counts all the equal parts, and the top number those taken."),
			typed(easy, "What is the denominator of 4/9?", "9|nine", "The denominator is the bottom number."),
			pick(medium, "A bag holds 2 red balls and 5 blue balls. What fraction of the balls are red?", "+2/7|2/5|5/7|5/2", "There are 7 balls in all, and 2 of them are red."),
			judge(medium, "A cake is cut into 4 pieces of different sizes. Each piece is 1/4 of the cake.", false, "Quarters must be *equal* parts."),
			typed(medium, "How many sixths make one whole?", "6|six", "6/6 is one whole."),
			pick(hard, "A line from 0 to 1 is divided into 5 equal steps. Which number is 2 steps before 1?", "+3/5|2/5|2/3|4/5", "1 is 5/5, and two steps back is 3/5."),
		}},
		{"Equivalent fractions", []written{
			pick(easy, "Which fraction equals 1/2?", "+4/8|2/3|1/4|3/5", "4 is half of 8."),
			typed(medium, "Find the missing number: 2/3 = ?/12", "8", "3 was multiplied by 4, so multiply 2 by 4 too."),
			pickAll(medium, "Which fractions equal 3/4?", "+6/8|+9/12|4/5|7/8", "Multiply top and bottom by the same number."),
			typed(hard, "Find the missing number: 4/5 = 20/?", "25", "4 was multiplied by 5, so multiply 5 by 5 too."),
			judge(medium, "Adding 2 to the top and the bottom of 1/3 gives an equal fraction.", false, "That gives 3/5, which is larger. Multiply or divide instead."),
			pick(medium, "Which fraction equals 2/5?", "+6/15|4/7|5/2|2/10", "Both 2 and 5 were multiplied by 3."),
		}},
		{"Simplifying", []written{
			pick(easy, "Write 5/10 in its simplest form.", "+1/2|1/5|2/5|5/2", "Divide top and bottom by 5."),
			typed(medium, "Write 6/9 in its simplest form. Type it with a slash.", "2/3", "Divide top and bottom by 3."),
			pick(hard, "Write 18/24 in its simplest form.", "+3/4|9/12|6/8|2/3", "The largest number that divides both is 6."),
			pickAll(hard, "Which fractions are already in their simplest form?", "+4/9|+7/10|6/15|8/12", "6 and 15 share the factor 3, and 8 and 12 share 4."),
			typed(medium, "Write 4/16 in its simplest form. Type it with a slash.", "1/4", "Divide top and bottom by 4."),
		}},
		{"Comparing", []written{
			pick(easy, "Which fraction is the largest?", "+6/7|2/7|4/7|5/7", "With the same denominator, the largest numerator wins."),
			pick(medium, "Which fraction is the largest?", "+1/3|1/5|1/8|1/10", "The fewer the parts, the larger each one is."),
			pickAll(medium, "Which fractions are more than 1/2?", "+5/8|+4/7|3/10|4/9", "Ask whether the top is more than half of the bottom."),
			judge(hard, "5/6 is larger than 7/8.", false, "5/6 is 20/24, and 7/8 is 21/24."),
			pick(hard, "Which list goes from smallest to largest?", "+1/4, 2/5, 2/3|2/3, 1/4, 2/5|1/4, 2/3, 2/5|2/5, 1/4, 2/3", "In sixtieths they are 15, 24 and 40."),
			pick(medium, "Which fraction is the smallest?", "+3/10|3/4|3/5|3/7", "Tenths are the smallest of these parts."),
		}},
		{"Adding like fractions", []written{
			pick(easy, "2/7 + 3/7 =", "+5/7|5/14|6/7|6/49", "Add the numerators, and keep the denominator."),
			typed(easy, "Work out 1/5 + 2/5. Type it with a slash.", "3/5", "One fifth and two fifths make three fifths."),
			pick(medium, "7/9 − 2/9 =", "+5/9|5/18|9/9|5/7", "Subtract the numerators, and keep the denominator."),
			typed(medium, "Find the missing number: 4/11 + ?/11 = 10/11", "6", "4 + 6 = 10."),
			pick(hard, "Leo reads 3/10 of a book on Monday and 4/10 on Tuesday. How much is left?", "+3/10|7/10|7/20|1/10", "He has read 7/10, so 3/10 is left."),
		}},
		{"Fraction of an amount", []written{
			typed(easy, "What is 1/4 of 20?", "5|five", "20 ÷ 4 = 5."),
			typed(medium, "What is 2/3 of 18?", "12|twelve", "One third is 6, so two thirds are 12."),
			pick(medium, "A class has 30 students, and 3/5 of them walk to school. How many walk?", "+18|6|12|15", "30 ÷ 5 = 6, and 6 × 3 = 18."),
			pick(medium, "How many minutes are in 3/4 of an hour?", "+45|34|40|75", "A quarter of 60 is 15, and 15 × 3 = 45."),
			typed(hard, "2/5 of a number is 14. What is the number?", "35", "One fifth is 7, so the whole is 35."),
		}},
		{"Adding unlike fractions", []written{
			pick(easy, "1/2 + 1/4 =", "+3/4|2/6|1/6|2/4", "A half is 2/4, and 2/4 + 1/4 = 3/4."),
			pick(medium, "1/3 + 1/4 =", "+7/12|2/7|1/12|2/12", "In twelfths: 4/12 + 3/12."),
			typed(medium, "What is the lowest common denominator of 1/6 and 3/4?", "12|twelve", "12 is the first number in both the 6 and the 4 times tables."),
			typed(hard, "Work out 2/5 + 1/2. Type it with a slash.", "9/10", "In tenths: 4/10 + 5/10."),
			pick(hard, "3/4 − 2/3 =", "+1/12|1/1|1/7|5/12", "In twelfths: 9/12 − 8/12."),
		}},
		{"Mixed numbers", []written{
			pick(easy, "Write 7/4 as a mixed number.", "+1 3/4|1 1/4|3 1/4|4 3/7", "4 quarters make 1, and 3 are left."),
			typed(medium, "Find the missing number: 2 1/3 = ?/3", "7", "2 wholes are 6 thirds, and 1 more makes 7."),
			pick(medium, "Write 3 2/5 as an improper fraction.", "+17/5|11/5|6/5|32/5", "3 × 5 + 2 = 17."),
			pickAll(hard, "Which fractions are more than 2?", "+9/4|+7/3|11/6|8/5", "The top must be more than twice the bottom."),
			typed(medium, "How many halves are there in 4 1/2?", "9|nine", "4 wholes are 8 halves, and 1 more makes 9."),
		}},
		{"Adding like fractions + Simplifying", []written{
			typed(hard, "Work out 1/8 + 5/8 in its simplest form. Type it with a slash.", "3/4", "The sum is 6/8, which simplifies to 3/4."),
		}},
		{"Adding unlike fractions + Mixed numbers", []written{
			pick(hard, "1 1/2 + 3/4 =", "+2 1/4|1 4/6|1 3/8|2 3/4", "6/4 + 3/4 = 9/4, which is 2 1/4."),
		}},
	},
}
