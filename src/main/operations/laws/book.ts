import type { Word } from '../../../core/lexicon/cognates.ts'
import { cognatePart, isInherited } from '../../../core/lexicon/evidence.ts'
import type { FeatureTable } from '../../../core/phonology/features.ts'
import { type Laws, parseLaws } from '../../../core/laws/parse.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import { lawTexts } from '../../project/laws.ts'
import type { Project } from '../../project/project.ts'
import { eachSet } from '../../project/queries/sets.ts'
import { targetOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'
import { once } from '../correspondences/analysis.ts'

/** An inherited reflex with its set's preferred protoform, accepted or draft. */
export interface Descent {
  set: number
  name: string
  protoform: Word
  reflex: Word
  doubtful: boolean
}

/** What one daughter's laws work on. It stays the same object for as long as the data do. */
export interface Material {
  phonology: Phonology
  descents: Descent[]
}

/** By daughter, the text that was read last. */
type Readings = Map<number, { text: string; laws: Laws }>

interface Gathered {
  inventory: string[]
  descents: Descent[]
}

async function gather(sql: Sql): Promise<(language: number) => Gathered> {
  const target = targetOf(sql)
  const sounds = new Map<number | null, Set<string>>()
  const descents = new Map<number, Descent[]>()
  await eachSet(sql, ({ id: set, gloss, code, members }) => {
    const parts = members.map((member) => ({
      member,
      word: cognatePart(member.form.segments, member.morpheme),
    }))
    const inherited = parts.filter(({ member, word }) => isInherited(member) && word.length > 0)
    const protoform = inherited.find(({ member }) => member.form.language === target)?.word
    for (const { member, word } of inherited) {
      const { language } = member.form
      if (!sounds.has(language)) sounds.set(language, new Set())
      for (const segment of word) sounds.get(language)!.add(segment)
      if (!protoform || language === target) continue
      if (!descents.has(language)) descents.set(language, [])
      descents
        .get(language)!
        .push({ set, name: gloss || code, protoform, reflex: word, doubtful: member.doubtful })
    }
  })
  return (language) => ({
    inventory: [...(sounds.get(language) ?? []), ...(sounds.get(target) ?? [])],
    descents: descents.get(language) ?? [],
  })
}

/** Follows one project's laws and the data that they are tried on. */
class LawBook {
  readonly #project: Project
  readonly #materials = new Map<number, { gathered: Gathered; content: string; material: Material }>()
  readonly #applied: Readings = new Map()
  readonly #tried: Readings = new Map()
  #features: FeatureTable | null = null
  #data: { revision: number; of: (language: number) => Gathered } | null = null

  constructor(project: Project) {
    this.#project = project
  }

  texts(): Promise<Map<number, string>> {
    return this.#project.read(lawTexts)
  }

  async material(language: number): Promise<Material> {
    const data = await this.#project.read(async (sql) => {
      const { revision } = this.#project
      if (this.#data?.revision !== revision) this.#data = { revision, of: await gather(sql) }
      return this.#data
    })
    const gathered = data.of(language)
    const known = this.#materials.get(language)
    if (known?.gathered.descents === gathered.descents) return known.material
    const content = JSON.stringify(gathered)
    const material =
      known?.content === content
        ? known.material
        : {
            phonology: new Phonology(gathered.inventory, () => (this.#features ??= loadFeatureTable())),
            descents: gathered.descents,
          }
    this.#materials.set(language, { gathered, content, material })
    return material
  }

  /** A daughter's applied laws, read against the data as they are now. */
  applied(language: number, text: string): Promise<Laws> {
    return this.#read(this.#applied, language, text)
  }

  /** As `applied`, for text that is being edited. */
  tried(language: number, text: string): Promise<Laws> {
    return this.#read(this.#tried, language, text)
  }

  /** As `applied`, but laws whose text is unchanged are not read anew after an edit of the lexicon. */
  async lastApplied(language: number, text: string): Promise<Laws> {
    const known = this.#applied.get(language)
    return known?.text === text ? known.laws : this.applied(language, text)
  }

  async #read(last: Readings, language: number, text: string): Promise<Laws> {
    const { phonology } = await this.material(language)
    const known = last.get(language)
    if (known?.text === text && known.laws.phonology === phonology) return known.laws
    const laws = parseLaws(text, phonology)
    last.set(language, { text, laws })
    return laws
  }
}

export const lawBookOf = once((project: Project) => new LawBook(project))
