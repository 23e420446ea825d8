import { clamp, useLocalStorage } from '@vueuse/core'
import { computed, reactive, watch, type ComputedRef } from 'vue'
import { suggestAbbreviations } from '../../core/family/abbreviations.ts'
import type { LanguageView } from '../../shared/lexicon/contract.ts'
import type { Column } from '../../shared/lexicon/edits.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import { shownText } from './cells.ts'
import { foldedInto, subgroupsInView } from './folding.ts'
import { readSets } from './rows.ts'
import { unlessSame } from './stable.ts'

export interface GridColumn {
  key: Column
  label: string
  /** What stands before its form in the compact view. */
  shortLabel: string
  role: 'code' | 'gloss' | 'protoform' | 'reflex' | 'note'
  /** Whether it stays in view while the others scroll sideways. */
  pinned: boolean
  /** A language that is neither the node in view nor one of its witnesses. */
  isOutside: boolean
  /** A language whose forms have an asterisk at whatever node. */
  isStarred?: boolean
  /** One whose forms are typed with spaces between segments. */
  isSpaced?: boolean
  /** Whether its cell is in the compact view's list, and has no column of its own. */
  isListed: boolean
  /** For a subgroup, the languages that are folded into it. They are none while it is open. */
  folded?: number[]
  left: number
  width: number
}

/** The least and the most that a column is given unasked, in pixels. A protoform needs room for a proposal's mark. */
const usualWidths = {
  code: [60, 120],
  gloss: [104, 168],
  protoform: [176, 220],
  reflex: [104, 220],
  note: [260, 260],
} as const
const leastWidth = 48
const markWidth = 20
const sampleSize = 300

/** Roughly the room that a text takes in a cell. Diacritics take none, and spaces little. */
function roomFor(text: string): number {
  return 20 + 8.5 * text.replace(/[\p{M}\s]/gu, '').length + 3 * text.split(' ').length
}

/** The grid's columns: code, gloss and protoform, the witnesses and the other languages by branch, and the note. */
export function useColumns(): {
  columns: ComputedRef<GridColumn[]>
  resize: (column: Column, width: number) => void
  /** Gives each column that has no width yet one that suits most of these sets, judging by a sample. */
  fit: (ids: number[]) => Promise<void>
} {
  const workspace = useWorkspace()
  const views = useViews()
  const widths = reactive(new Map<Column, number>())
  /** The widths that the linguist has dragged. They suit a screen, so this computer keeps them, not the project. */
  const chosen = useLocalStorage<Partial<Record<Column, number>>>(
    `column widths of ${workspace.project?.path}`,
    {},
    { writeDefaults: false },
  )

  /** The book's abbreviations, and for the other languages those that Publish suggests. */
  const book = useAnswer(() => ask('book.settings'), { debounce: 300 })
  const shortNames = computed(() => {
    const given = book.value?.abbreviations ?? {}
    const names = workspace.family.languages.map(({ name }) => name)
    return new Map([...suggestAbbreviations(names, given), ...Object.entries(given)])
  })

  const columns = computed((previous?: GridColumn[]) => {
    const list: GridColumn[] = []
    let left = 0
    function add(key: Column, label: string, role: GridColumn['role'], more: Partial<GridColumn> = {}): void {
      const pinned = role !== 'reflex' && role !== 'note'
      const isListed = views.isCompact && !pinned
      const width = isListed ? 0 : (chosen.value[key] ?? widths.get(key) ?? usualWidths[role][0])
      list.push({
        key,
        label,
        shortLabel: label,
        role,
        pinned,
        isListed,
        isOutside: false,
        left,
        width,
        ...more,
      })
      left += width
    }
    const { family, target, daughters, others } = workspace
    const subgroups = subgroupsInView().map(({ id }) => id)
    const shown = ({ id, hidden }: LanguageView): boolean => !hidden && foldedInto(id).length === 0
    const counted = views.hasOnlyWitnesses ? daughters : [...daughters, ...others]
    const withBranch = (language: LanguageView): LanguageView[] => [
      language,
      ...family.childrenOf(language.id).flatMap(withBranch),
    ]
    const byBranch = family.languages.filter(({ id }) => family.parentOf(id) === null).flatMap(withBranch)
    function addLanguage({ id, name, spaced }: LanguageView, isOutside: boolean): void {
      add(id, name, 'reflex', {
        isOutside,
        isSpaced: spaced,
        isStarred: workspace.starred.has(id),
        shortLabel: views.hasFullNames ? name : (shortNames.value.get(name) ?? name),
        folded: subgroups.includes(id)
          ? counted
              .filter((other) => !other.hidden && foldedInto(other.id).includes(id))
              .map((other) => other.id)
          : undefined,
      })
    }
    add('code', 'ID', 'code')
    add('gloss', 'Gloss', 'gloss')
    if (target) add(target.id, target.name, 'protoform')
    const languages = (family.hasTree ? byBranch : counted).filter(
      (each) => counted.includes(each) && shown(each),
    )
    for (const language of languages) if (daughters.includes(language)) addLanguage(language, false)
    for (const language of languages) if (!daughters.includes(language)) addLanguage(language, true)
    add('note', 'Note', 'note')
    return unlessSame(list, previous)
  })

  watch(
    () => workspace.target?.id,
    (target) => target && widths.delete(target),
  )
  watch(
    () => workspace.project?.transcription,
    () => workspace.project?.languages.forEach(({ id }) => widths.delete(id)),
  )

  async function fit(ids: number[]): Promise<void> {
    const unfitted = (): GridColumn[] =>
      columns.value.filter(({ key, isListed }) => !isListed && !widths.has(key))
    if (ids.length === 0 || unfitted().length === 0) return
    const stride = Math.ceil(ids.length / sampleSize)
    const sample = await readSets(ids.filter((_, index) => index % stride === 0))
    for (const { key, label, role, folded } of unfitted()) {
      const texts = sample.map((set) => shownText(set, key)).filter((text) => text !== '')
      const usual =
        texts.map(roomFor).sort((first, second) => first - second)[Math.floor(texts.length * 0.85)] ?? 0
      const isMarked = sample.some(({ members }) =>
        members.some(({ form }) => form.language === key && form.transcript === 'generated'),
      )
      const heading = role === 'code' ? 0 : Math.min(150, 10 + roomFor(label)) + (folded ? markWidth : 0)
      const [least, most] = usualWidths[role]
      widths.set(key, Math.round(clamp(Math.max(usual + (isMarked ? markWidth : 0), heading), least, most)))
    }
  }

  return {
    columns,
    fit,
    resize: (column, width) => (chosen.value[column] = Math.max(leastWidth, Math.round(width))),
  }
}
