import { counted } from '../../../core/counted.ts'
import { UserError } from '../../../core/errors.ts'
import { spell } from '../../../core/phonology/segments.ts'
import { faultsOf, isForeign, soundsOf } from '../../../core/transcriptions/answers.ts'
import { textsFor, transcribed } from '../../../core/transcriptions/phonemes.ts'
import { runningText, spellingOf } from '../../../core/transcriptions/spelling.ts'
import type { Answer, Checked } from '../../../shared/contract.ts'
import {
  copy,
  longestSpelling,
  type Stress,
  type TranscriptionOrder,
} from '../../../shared/transcriptions/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { brief } from '../../project/edits/labels.ts'
import { checkName, type Made } from '../../project/edits/transcriptions.ts'
import type { Project } from '../../project/project.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import {
  currentTranscription,
  type Spelled,
  spelledForms,
  transcriptionWithId,
} from '../../project/queries/transcriptions.ts'
import { packed, type Sql, unpacked } from '../../project/sql.ts'
import type { JobContext } from '../workspace/job.ts'
import { Espeak } from './espeak.ts'
import { type InstalledVoice, voiceNamed } from './voices.ts'

const formsPerBatch = 400
const previewed = 3
const namedExamples = 5

interface Heard {
  spelling: string
  /** Empty if the voice made nothing of it. */
  segments: string[]
  foreign: boolean
  /** What is missing or likely to be wrong. */
  doubts: string[]
}

async function hear(
  espeak: Espeak,
  voice: InstalledVoice,
  stress: Stress,
  forms: readonly Spelled[],
  signal?: AbortSignal,
): Promise<Heard[]> {
  const spellings = forms.map(({ text, segments, partial }) => {
    const spelling = spellingOf(text, unpacked(segments), partial === 1, voice.id)
    return spelling && runningText(spelling).length <= longestSpelling ? spelling : null
  })
  const texts = [...new Set(spellings.flatMap((spelling) => (spelling ? textsFor(spelling) : [])))]
  const answers = new Map(
    (await espeak.answers(voice, texts, signal)).map((answer, at) => [texts[at], answer]),
  )
  return spellings.map((spelling, index) => {
    if (!spelling) return { spelling: forms[index]!.text, segments: [], foreign: false, doubts: [] }
    const read = textsFor(spelling).map((text) => answers.get(text)!)
    const sounds = read.map((answer) => soundsOf(answer, voice.id))
    const text = runningText(spelling)
    return {
      spelling: text,
      segments: transcribed(
        spelling,
        sounds.map(({ segments }) => segments),
        stress === 'keep',
      ),
      foreign: isForeign(read[0]!.ipa),
      doubts: [
        ...new Set(sounds[0]!.unknown.map((sound) => `eSpeak NG gives no IPA for its sound “${sound}”`)),
        ...faultsOf(text, voice.id),
      ],
    }
  })
}

/** What a voice makes of a few forms from across a language's list. */
export async function previewVoice(
  project: Project,
  { source, language, voice, stress }: Checked<'transcriptions.preview'>,
  espeak = new Espeak(),
): Promise<Answer<'transcriptions.preview'>> {
  const forms = await project.read((sql) => spelledForms(sql, language, source, null))
  const sample = forms.filter((_, index) => index % Math.ceil(forms.length / previewed) === 0)
  const heard = await hear(espeak, voiceNamed(await espeak.voices(), voice), stress, sample)
  return heard.map(({ spelling, segments, foreign }) => ({
    spelling,
    text: spell(segments) || null,
    foreign,
  }))
}

/** The transcription's name, the one that it is made from, and how it was made last. */
function placeOf(
  sql: Sql,
  into: number | string,
): { name: string; source: number; last: Partial<TranscriptionOrder> } {
  if (typeof into === 'string') {
    const { id, source } = transcriptionWithId(sql, currentTranscription(sql))
    return { name: checkName(sql, into), source: source ?? id, last: {} }
  }
  const { name, source, recipe } = transcriptionWithId(sql, into)
  if (source === null)
    throw new UserError(`${name} is not made from another transcription. Choose a new name.`)
  return { name, source, last: recipe ?? {} }
}

function examples(texts: readonly string[]): string {
  return texts.slice(0, namedExamples).map(brief).join(', ') + (texts.length > namedExamples ? ', …' : '.')
}

/**
 * Makes a transcription from spelling, or brings one up to date, as one step of the history. A form is transcribed
 * if it is new, or if its spelling, its voice or the treatment of stress has changed, but never once the linguist
 * has edited it. Answers with a sentence on the outcome.
 */
export async function transcribe(
  project: Project,
  { into, voices: asked, stress }: TranscriptionOrder,
  job: Pick<JobContext, 'signal' | 'progress' | 'note'>,
  espeak = new Espeak(),
): Promise<string> {
  const { name, source, last } = await project.read((sql) => placeOf(sql, into))
  const languages = await project.read(languagesOf)
  const chosen = languages.filter(({ id }) => asked[id] !== undefined)
  if (chosen.length === 0) throw new UserError('Choose a voice for at least one language.')
  const installed = chosen.every(({ id }) => asked[id] === copy) ? [] : await espeak.voices()
  const voices = Object.fromEntries(
    chosen.map(({ id }) => [id, asked[id] === copy ? copy : voiceNamed(installed, asked[id]!).id]),
  )

  let own = 0
  const tasks = []
  for (const language of languages) {
    const voice = voices[language.id]
    const isChanged = voice !== last.voices?.[language.id] || (voice !== copy && stress !== last.stress)
    const forms = await project.read((sql) =>
      spelledForms(sql, language.id, source, typeof into === 'number' ? into : null),
    )
    own += forms.filter(({ there }) => there === 'own').length
    const due = forms.filter(({ there }) =>
      there === 'missing' ? voice !== undefined : there === 'outdated' || (there === 'current' && isChanged),
    )
    tasks.push({ language, voice, due })
  }

  const total = tasks.reduce((sum, { due }) => sum + due.length, 0)
  const made: Made[] = []
  const unread: string[] = []
  const foreign: string[] = []
  const doubted: { doubt: string; spelling: string }[] = []
  for (const { language, voice, due } of tasks) {
    for (let start = 0; start < due.length; start += formsPerBatch) {
      job.progress(`Transcribing ${language.name}`, (0.9 * made.length) / total)
      const batch = due.slice(start, start + formsPerBatch)
      if (voice === undefined || voice === copy) {
        made.push(...batch.map((form) => ({ ...form, text: voice ? form.text : null, generated: false })))
        continue
      }
      const heard = await hear(espeak, voiceNamed(installed, voice), stress, batch, job.signal)
      for (const [index, { spelling, segments, foreign: isLoan, doubts }] of heard.entries()) {
        const text = segments.length === 0 ? null : language.spaced ? packed(segments) : spell(segments)
        made.push({ ...batch[index]!, text, segments: packed(segments), generated: true })
        if (text === null || isLoan) (text === null ? unread : foreign).push(spelling)
        if (text !== null)
          for (const doubt of doubts) doubted.push({ doubt: `of ${language.name}, since ${doubt}`, spelling })
      }
    }
  }

  job.progress('Storing the transcription', 0.9)
  await applyEdit(project, {
    kind: 'transcribe',
    name,
    into,
    source,
    recipe: { voices, stress },
    made,
    signal: job.signal,
  })
  if (unread.length > 0)
    job.note(`${counted(unread.length, 'form')} could not be transcribed: ${examples(unread)}`)
  if (foreign.length > 0)
    job.note(
      `eSpeak NG read ${counted(foreign.length, 'form')} by another language’s rules: ${examples(foreign)}`,
    )
  for (const [doubt, forms] of Map.groupBy(doubted, (each) => each.doubt))
    job.note(
      `Check ${counted(forms.length, 'form')} ${doubt}: ${examples(forms.map(({ spelling }) => spelling))}`,
    )
  const written = made.filter(({ text }) => text !== null)
  const generated = written.filter((form) => form.generated).length
  const outcomes = [
    [generated, 'generated'],
    [written.length - generated, 'copied'],
    [made.length - written.length - unread.length, 'taken out'],
    [own, 'left as you wrote them'],
  ] as const
  const told = outcomes.flatMap(([count, outcome]) =>
    count > 0 ? `${counted(count, 'form')} ${count === 1 ? outcome.replace('them', 'it') : outcome}` : [],
  )
  return `${name}: ${told.join(', ') || 'nothing new to transcribe'}.`
}
