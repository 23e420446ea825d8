/**
 * How well cognate parts are found, where they are known.
 *
 *   node bench/morphology.ts parts WORDLIST [PROTO]   a LingPy wordlist with partial cognates, without its boundaries
 *   node bench/morphology.ts hyphens INPUT PROTO      sets whose text has hyphens, without them
 *   node bench/morphology.ts clean INPUT PROTO        sets of bare morphemes, where every cut is a false alarm
 *   node bench/morphology.ts irregular INPUT PROTO    the list of irregular forms, before and after accepting
 */
import { cognateSpans } from '../src/core/lexicon/extent.ts'
import { cognatesOf } from '../src/core/morphology/cognates.ts'
import type { Cognate } from '../src/core/morphology/morphology.ts'
import { findParts, type FoundPart, isLikely, learnMorphology } from '../src/core/morphology/parts.ts'
import { irregularSets } from '../src/main/analysis/correspondences/regularity.ts'
import { addReading } from '../src/main/operations/import/importing.ts'
import { readInput } from '../src/main/operations/import/input.ts'
import { Project } from '../src/main/project/project.ts'
import { applyEdit } from '../src/main/project/edits/apply.ts'
import { spansOfSounds } from '../src/core/morphology/words.ts'
import { replicaOf } from './support/replica.ts'

const [task = '', input = '', proto] = process.argv.slice(2)
const project = Project.inMemory()
await addReading(
  project,
  input,
  await readInput(input, { proto, ...(task === 'parts' && { cognates: 'COGIDS' }) }),
)
if (project.node.proto === null) await applyEdit(project, { kind: 'addTarget', name: 'Proto' })
const replica = await replicaOf(project)
const given = replica.sets.filter(({ part }) => part !== 'test').map((set) => cognatesOf(set, project.node))
const isListed = (): boolean => false
const percent = (part: number, whole: number): string => `${((100 * part) / Math.max(1, whole)).toFixed(1)}%`
const isCut = ({ word, root }: FoundPart): boolean => root.length < word.sounds.length

/** The parts of the reflexes that have a cognate. */
function found(sets: readonly Cognate[][], withProtoforms: boolean): FoundPart[] {
  const shown = sets.map((words) => words.filter(({ voice }) => withProtoforms || voice !== 'protoform'))
  const model = learnMorphology(shown)
  return shown
    .filter((words) => words.length > 1)
    .flatMap((words) => findParts(model, words, isListed))
    .filter(({ word }) => !word.settled && word.voice !== 'protoform')
}

const hasProtoforms = given.flat().some(({ voice }) => voice === 'protoform')
const truthOf = new Map(given.flat().map((word) => [word.member, word]))
const blinded = (keepsMarks: boolean): Cognate[][] =>
  given.map((words) =>
    words.map((word) =>
      word.language === project.node.proto
        ? word
        : { ...word, settled: null, marks: keepsMarks ? word.marks : [] },
    ),
  )

function score(
  label: string,
  parts: FoundPart[],
  isRight: (part: FoundPart) => boolean,
  wanted: number,
): void {
  const tiers = [parts.filter(isCut), parts.filter((part) => isCut(part) && isLikely(part))].map((cut) => {
    const right = cut.filter(isRight).length
    return `${cut.length} proposed, precision ${percent(right, cut.length)}, recall ${percent(right, wanted)}`
  })
  console.log(`${label}, ${wanted} of ${parts.length} to find: ${tiers[0]}; likely: ${tiers[1]}`)
}

for (const withProtoforms of task === 'irregular' ? [] : hasProtoforms ? [true, false] : [false]) {
  const label = withProtoforms ? 'With protoforms' : 'Without protoforms'
  if (task === 'clean') {
    const parts = found(given, withProtoforms)
    const cut = parts.filter(isCut)
    const likely = cut.filter(isLikely).length
    console.log(
      `${label}: of ${parts.length}, ${percent(cut.length, parts.length)} cut; likely: ${percent(likely, parts.length)}`,
    )
  } else if (task === 'hyphens') {
    // A hyphen may lie inside the cognate part, and many affixes have none, so only hyphenated words are scored.
    const marksOf = ({ word }: FoundPart): readonly number[] => truthOf.get(word.member)!.marks
    const parts = found(blinded(false), withProtoforms).filter((part) => marksOf(part).length > 0)
    const isAtMarks = (part: FoundPart): boolean =>
      [part.root[0]!, part.root.at(-1)! + 1].every((cut) =>
        [0, part.word.sounds.length, ...marksOf(part)].includes(cut),
      )
    score(label, parts, isAtMarks, parts.length)
  } else {
    // Either of two equal copies is right.
    const spelled = ({ word }: FoundPart, root: readonly number[] | null): string =>
      (root?.map((at) => word.sounds[at]) ?? word.sounds).join(' ')
    const truth = (part: FoundPart): string => spelled(part, truthOf.get(part.word.member)!.settled)
    // Where all the words of a set are the same compound, comparing them cannot show its parts.
    const isBare = ({ settled, sounds, voice }: Cognate): boolean =>
      (withProtoforms || voice !== 'protoform') && (settled ?? sounds).length === sounds.length
    const withBare = new Set(given.flat().flatMap((word) => (isBare(word) ? word.set : [])))
    for (const keepsMarks of [false, true]) {
      const all = found(blinded(keepsMarks), withProtoforms)
      const groups = {
        'all sets': all,
        'sets with the bare morpheme': all.filter(({ word }) => withBare.has(word.set)),
      }
      for (const [name, parts] of Object.entries(groups))
        score(
          `${label}, ${keepsMarks ? 'with' : 'without'} boundaries, ${name}`,
          parts,
          (part) => spelled(part, part.root) === truth(part),
          parts.filter((part) => truth(part) !== spelled(part, null)).length,
        )
    }
  }
}

async function printIrregular(label: string): Promise<void> {
  const now = await replicaOf(project)
  const { total, forms, sets } = irregularSets(now, { show: 'unexplained', limit: Infinity })
  const members = new Map(now.sets.flatMap((set) => set.members.map((member) => [member.id, member])))
  const head = sets.flatMap((set) => set.forms).slice(0, 200)
  const affixed = head.filter(({ member }) => {
    const each = members.get(member)!
    return truthOf.get(member)!.marks.length > 0 && !cognateSpans(each.form.segments, each)
  })
  const sounds = sets.flatMap((set) => set.forms.flatMap(({ cells }) => cells))
  const deviant = sounds.filter(({ expected, found }) => expected !== found).length
  console.log(
    `${label}: ${forms} irregular forms with ${deviant} irregular sounds in ${total} sets; ${affixed.length} of the first ${head.length} are whole words with a marked boundary`,
  )
}

if (task === 'irregular') {
  await printIrregular('Before')
  const model = learnMorphology(given)
  const parts = given
    .flatMap((words) => findParts(model, words, isListed))
    .filter((part) => !part.word.settled && isCut(part))
    .map(({ word, root }) => ({
      member: word.member,
      segments: [...word.segments],
      spans: spansOfSounds(word, root),
    }))
  await applyEdit(project, { kind: 'acceptParts', parts, affixes: [] })
  await printIrregular(`After accepting ${parts.length} parts`)
}
await project.close()
