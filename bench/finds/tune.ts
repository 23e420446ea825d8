// Weighs the constants of the search, on other families than those that it is scored on.
import { Aligner } from '../../src/core/alignment/aligner.ts'
import { recipe, type Recipe } from '../../src/core/finds/recipe.ts'
import { setsFor } from '../../src/core/finds/reflex-finds.ts'
import { Stock } from '../../src/core/finds/stock.ts'
import { mean, sum } from '../../src/core/math/numbers.ts'
import { Random } from '../../src/core/math/random.ts'
import { listRows, tableRows, type Trial, trialOf } from './trials.ts'

/** For speed, a form is ranked only among so many of the sets that it first scored best with. */
const rivals = 8

/** The mean log of the share of the odds that the right set gets, and how often it comes first. */
function scorer({ news, answers }: Trial): (tried: Recipe) => [number, number] {
  const aligner = new Aligner()
  const first = new Stock(recipe, aligner)
  first.update(news)
  const questions = [...answers].map(([form, answer]) => {
    const at = first.formsOf(form.language).indexOf(form)
    const found = setsFor(first, form.language, at, rivals, -Infinity).map(({ target }) => target.held.set)
    return { form, at, sets: [...new Set([answer, ...found])] }
  })
  return (tried) => {
    const stock = new Stock(tried, aligner)
    stock.update(news)
    const results = questions.map(({ form, at, sets }) => {
      const language = stock.language(form.language)
      const scores = sets.map((set) =>
        language.templateOf(stock.targets.get(set)!).score(language.dictionary.words[at]!),
      )
      const share = 1 / sum(scores.map((score) => Math.exp(score - scores[0]!)))
      return [Math.log(0.01 + share), Number(scores[0] === Math.max(...scores))] as const
    })
    return [mean(results.map(([log]) => log)), mean(results.map(([, isFirst]) => isFirst))]
  }
}

/** Scores the constants as they are, and then with each of those named made larger and smaller. */
export function tune(data: string, names: readonly string[]): void {
  const random = new Random(3)
  // With all its 29 languages, Polynesian is too easy to tell anything.
  const polynesian = tableRows(data, 'polynesian').map((row) => ({
    ...row,
    reflexes: random.shuffled(row.reflexes).slice(0, 4),
  }))
  const scorers = [
    ...['austronesian', 'indo-european', 'ob-ugrian'].map((family) => listRows(data, family)),
    polynesian,
    tableRows(data, 'tukanoan'),
  ].map((rows) => scorer(trialOf(rows)))
  function show(label: string, tried: Recipe): void {
    const results = scorers.map((each) => each(tried))
    const firsts = results.map(([, first]) => first.toFixed(3))
    console.log([label, mean(results.map(([log]) => log)).toFixed(4), ...firsts].join('\t'))
  }
  show('as chosen', recipe)
  for (const [name, value] of Object.entries(recipe))
    if (names.length === 0 || names.includes(name))
      for (const tried of [value / 1.5, value * 1.5])
        show(`${name} ${tried.toFixed(2)}`, { ...recipe, [name]: tried })
}
