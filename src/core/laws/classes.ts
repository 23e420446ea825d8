import type { Bundle } from './articulation.ts'
import { isSound, type Phone, type Phonology } from './phonology.ts'

/** The feature table's names, each with the other names that a rule may use for it. */
const features: Record<string, string> = {
  syl: 'syll syllabic',
  son: 'sonorant',
  cons: 'consonantal',
  cont: 'continuant',
  delrel: '',
  lat: 'lateral',
  nas: 'nasal',
  strid: 'strident',
  voi: 'voice voiced',
  sg: 'spread asp aspirated',
  cg: 'constr glottalised',
  ant: 'anterior',
  cor: 'coronal',
  distr: 'distributed',
  lab: 'labial',
  hi: 'high',
  lo: 'low',
  back: '',
  round: 'rounded',
  velaric: '',
  tense: '',
  long: '',
}

export function featureNamed(name: string): string | undefined {
  return Object.keys(features).find((feature) => `${feature} ${features[feature]}`.split(' ').includes(name))
}

/** Classes that a rule may name in square brackets, by their features. */
const byFeatures: ReadonlyMap<string, string> = new Map(
  Object.entries({
    voiced: '+voi',
    voiceless: '-voi',
    obstruent: '-son',
    sonorant: '+son',
    stop: '-son -cont -delrel',
    affricate: '-son +delrel -cont',
    fricative: '-son +cont',
    liquid: '+son +cons +cor -nas',
    labial: '+lab',
    coronal: '+cor',
    velar: '+cons +hi +back',
    back: '+back',
    high: '+hi',
    mid: '-hi -lo +syl -cons',
    low: '+lo',
    round: '+round',
    front: '-back -lo',
  }),
)

const marked = (marks: RegExp) => (phone: Phone) => marks.test(phone.key)

/** Classes that the letters tell, whether or not the feature table has the sound. */
const byLetters: ReadonlyMap<string, (phone: Phone) => boolean> = new Map(
  Object.entries({
    V: ({ kind }: Phone) => kind === 'vowel',
    C: ({ kind }: Phone) => kind === 'consonant' || kind === 'glide',
    glide: ({ kind }: Phone) => kind === 'glide',
    tone: ({ kind }: Phone) => kind === 'tone',
    nasal: marked(/^[mɱnɳɲȵŋɴN]|\u0303/u),
    long: marked(/ː/u),
    aspirated: marked(/[ʰʱ]/u),
    glottalised: marked(/[ʔˀɓɗʄɠʛʼ’']/u),
  }),
)

export function isClassName(name: string): boolean {
  return byLetters.has(name) || byFeatures.has(name)
}

export type Test = (phone: Phone) => boolean

/** Makes `test` run once for each phone. */
export function remembered(test: Test): Test {
  const known: boolean[] = []
  return (phone) => (known[phone.id] ??= test(phone))
}

/** The features that the named classes stand for. */
export function impliedBy(names: readonly string[]): Bundle {
  return names
    .flatMap((name) => byFeatures.get(name)?.split(' ') ?? [])
    .map((signed) => [signed.slice(1), signed.startsWith('+') ? 1 : -1] as const)
}

/** The sounds that are in all of the named classes and have all of the features. */
export function naturalClass(phonology: Phonology, names: readonly string[], bundle: Bundle = []): Test {
  const required = [...impliedBy(names), ...bundle]
  return remembered(
    (phone) =>
      isSound(phone) &&
      names.every((name) => byLetters.get(name)?.(phone) ?? true) &&
      required.every(([feature, value]) => phonology.feature(phone, feature) === value),
  )
}
