// The worker that searches a project for missing cognates.
import type { Find } from '../../../core/finds/find.ts'
import type { News } from '../../../core/finds/holdings.ts'
import { setsFor } from '../../../core/finds/reflex-finds.ts'
import { Stock } from '../../../core/finds/stock.ts'
import type { FindList, FindQuery } from '../../../shared/finds/contract.ts'
import { listing } from './lists.ts'

/** How long one call works, in milliseconds, so that another question or a change need not wait. */
const turn = 400

/** A set that a form in no set may belong to. */
export interface Ranked {
  form: number
  set: number
  setGloss: string
  rank: number
  score: number
  chance: number
}

type Tasks = {
  update(news: News): void
  list(query: FindQuery): FindList | number
  rankAll(top: number): Ranked[]
}

export function serve(): Tasks {
  const stock = new Stock()
  let underWay: { asked: string; work: Generator<number, FindList> } | undefined
  return {
    update(news) {
      underWay = undefined
      stock.update(news)
    },
    list(query) {
      const asked = JSON.stringify(query)
      const work = underWay?.asked === asked ? underWay.work : listing(stock, query)
      underWay = undefined
      const end = performance.now() + turn
      for (;;) {
        const { done, value } = work.next()
        if (done) return value
        if (performance.now() < end) continue
        underWay = { asked, work }
        return value
      }
    },
    rankAll: (top) =>
      stock.languages.flatMap((language) =>
        stock.looseIn(language).flatMap((at) => {
          const open = (floor: number): Find[] =>
            setsFor(stock, language, at, top, floor).filter(({ isRefused }) => !isRefused)
          const good = open(0)
          return (good.length === top ? good : open(-Infinity)).map(
            ({ form, target: { held }, score, chance }, rank) => ({
              ...{ form: form.id, set: held.set, setGloss: held.gloss },
              ...{ rank: rank + 1, score, chance },
            }),
          )
        }),
      ),
  }
}
