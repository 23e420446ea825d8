import { tally } from '../../../core/correspondences/tally.ts'
import { affixKey, affixOfKey, type ListedAffix } from '../../../core/morphology/affixes.ts'
import { leftoversOf } from '../../../core/morphology/leftovers.ts'
import { type FoundPart, isLikely } from '../../../core/morphology/parts.ts'
import { spansOfSounds } from '../../../core/morphology/words.ts'
import type { AffixView, MorphologyView, PartView } from '../../../shared/morphology/contract.ts'
import type { Replica } from '../replica.ts'
import { listingOf, partsOf } from './parts.ts'

/** An affix is proposed once it is left over beside so many different roots. */
const leastRoots = 3
const examplesShown = 6
const cognatesShown = 4

const spellRoot = ({ word, root }: FoundPart): string => root.map((at) => word.sounds[at]).join('')

/** The cognate parts and the affixes to propose. `whole` has the forms that the linguist has left whole. */
export function morphologyOf(
  replica: Replica,
  { listed, whole }: { listed: ListedAffix[]; whole: number[] },
): MorphologyView {
  const { proto, witnesses } = replica.settings.node
  const [isListed, leftWhole] = [listingOf(listed), new Set(whole)]
  const affixes = new Map<string, { view: AffixView; sets: Set<number>; roots: Set<string> }>()
  function entryOf(language: number, key: string): NonNullable<ReturnType<typeof affixes.get>> {
    const name = `${language} ${key}`
    if (!affixes.has(name)) {
      const view = { ...affixOfKey(key), key, language, listed: null, settled: 0, offered: 0, examples: [] }
      affixes.set(name, { view, sets: new Set(), roots: new Set() })
    }
    return affixes.get(name)!
  }
  for (const affix of listed) {
    const { id, gloss, note, language } = affix
    if (language === proto || witnesses.includes(language))
      entryOf(language, affixKey(affix)).view.listed = { id, gloss, note }
  }

  const parts: { view: PartView; likelihood: number }[] = []
  for (const [{ id: set, gloss, code, members }, found] of partsOf(replica, listed)) {
    for (const part of found) {
      const { word, root, likelihood } = part
      const { member, language, settled } = word
      const keys = [...new Set(leftoversOf(word, root, (key) => isListed(language, key)).map(affixKey))]
      if (keys.length === 0) continue
      const { id: form, text, segments } = members.find(({ id }) => id === member)!.form
      for (const key of settled || !leftWhole.has(form) ? keys : []) {
        const { view, sets, roots } = entryOf(language, key)
        sets.add(set)
        roots.add(spellRoot(part))
        view[settled ? 'settled' : 'offered']++
        if (settled && view.examples.length < examplesShown) view.examples.push(text)
      }
      if (settled) continue
      const others = found.filter((other) => other !== part && other.word.voice !== 'none')
      const protoforms = others.filter((other) => other.word.language === proto)
      const reflexes = tally(others.filter((other) => !protoforms.includes(other)).map(spellRoot))
      const cognates = [
        ...protoforms.slice(0, 1).map((each) => `*${spellRoot(each)}`),
        ...reflexes.map(([each]) => each),
      ]
      parts.push({
        likelihood,
        view: {
          ...{ set, name: gloss || code, member, form, language, text, segments, affixes: keys },
          spans: spansOfSounds(word, root),
          likely: isLikely(part),
          cognates: cognates.slice(0, cognatesShown),
          leftWhole: leftWhole.has(form),
        },
      })
    }
  }
  const formsOf = ({ settled, offered }: AffixView): number => settled + offered
  return {
    parts: parts.sort((one, other) => other.likelihood - one.likelihood).map(({ view }) => view),
    affixes: [...affixes.values()]
      .filter(({ view, sets, roots }) => view.listed || Math.min(sets.size, roots.size) >= leastRoots)
      .map(({ view }) => view)
      .sort((one, other) => Number(!one.listed) - Number(!other.listed) || formsOf(other) - formsOf(one)),
  }
}
