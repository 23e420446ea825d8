import type { Find } from '../../../core/finds/find.ts'
import type { Target } from '../../../core/finds/language.ts'
import { reasonsFor } from '../../../core/finds/reasons.ts'
import type { Stock } from '../../../core/finds/stock.ts'
import type { FindView, SetCard } from '../../../shared/finds/contract.ts'

const firstRows = 3

export function cardOf({ held: { set, code, gloss, forms, protoform } }: Target): SetCard {
  const words = forms.map(({ id, language, text, member }) => ({
    id,
    language,
    text,
    isProtoform: member === protoform?.member,
  }))
  return {
    id: set,
    code,
    gloss: gloss || (forms.find((form) => form.gloss)?.gloss ?? ''),
    forms: words.sort((one, other) => Number(other.isProtoform) - Number(one.isProtoform)),
  }
}

export function viewOf(stock: Stock, find: Find): FindView {
  const { target, form, twin, link, bySound, chance, trials, isRefused } = find
  const words = target.columns[0]!.map(({ language }, row) => ({
    language,
    sounds: target.columns.map((column) => column[row]!.sound),
  }))
  const proto = target.held.protoform?.language
  const reasons = reasonsFor(stock, find)
  const cited = reasons.places.map(({ witness }) => witness?.language)
  const alike = [
    ...Map.groupBy(words, ({ sounds, language }) => JSON.stringify([language === proto, sounds])).values(),
  ]
    .filter((same, at) => at < firstRows || same.some(({ language }) => cited.includes(language)))
    .map((same) =>
      same.sort(
        (one, other) => Number(cited.includes(other.language)) - Number(cited.includes(one.language)),
      ),
    )
  return {
    key: `${target.held.set} ${twin ? `set ${twin.held.set}` : form.id}`,
    set: cardOf(target),
    twin: twin && cardOf(twin),
    link: link && { ...link, via: link.via === null ? null : stock.targets.get(link.via)!.held.code },
    rows: alike.map((same) => ({
      languages: [...new Set(same.map(({ language }) => language))],
      sounds: same[0]!.sounds,
    })),
    ...{ form, bySound, chance, trials, isRefused },
    ...reasons,
  }
}
