import { counted } from '../../core/counted.ts'
import { rootName } from '../../core/family/placement.ts'
import type { Family, Taxon } from '../../core/family/tree.ts'
import { fewestForNetworks } from '../../core/training/settings.ts'
import type { Figures } from '../../shared/overview/contract.ts'
import type { CommandId } from '../../shared/workspace/commands.ts'
import type { Place } from '../../shared/workspace/screens.ts'

export interface Situation extends Figures {
  sets: number
  family: Family<Taxon & { name: string }>
  /** The node in view. */
  target: { id: number; name: string } | null
}

type Action = [label: string, command: CommandId]

export interface Step {
  name: string
  place: Place
  state: 'done' | 'nearly' | 'begun' | 'open' | 'optional' | 'ready' | 'later'
  /** Where it stands. */
  facts: string[]
  /** What to do, if it is the next step. */
  advice: string
  /** The first is the one that the advice speaks of. */
  actions: Action[]
  /** Whether there is reason to turn to it now. The first such step is the next. */
  isDue: boolean
}

/** A reconstruction always has a few sets left open. With this share decided, the book comes next. */
const nearlyAll = 0.9
/** Fewer languages have no subgroup that their cognates could show. */
const fewestForTree = 4

const some = <Item>(condition: unknown, ...items: Item[]): Item[] => (condition ? items : [])
const number = (count: number): string => count.toLocaleString('en')
const stateOf = (done: number, left: number): Step['state'] =>
  left === 0 ? 'done' : done >= nearlyAll * (done + left) ? 'nearly' : 'begun'
const acceptedAt = ({ target, protoforms }: Situation): number => (target && protoforms[target.id]) ?? 0
/** Whoever has begun to reconstruct is not sent back to an earlier step. */
const hasBegun = ({ protoforms, assigned, queue }: Situation): boolean =>
  Object.keys(protoforms).length > 0 || assigned > 0 || Boolean(queue?.draft)

function formsStep({ languages, forms, meanings, sets }: Situation): Step {
  const isDone = languages > 1 || sets > 0
  return {
    name: 'Forms',
    place: 'lexicon',
    state: isDone ? 'done' : forms > 0 ? 'begun' : 'open',
    facts:
      forms === 0
        ? [sets > 0 ? 'No attested forms' : 'None yet']
        : [
            `${counted(forms, 'form')} in ${counted(languages, 'attested language')}`,
            ...some(meanings, counted(meanings, 'shared meaning')),
          ],
    advice:
      forms === 0
        ? 'Bring in a wordlist or a table of cognate sets: a spreadsheet, a LingPy file or a CLDF dataset. You can also type into the Lexicon.'
        : 'Comparison needs a second language. Import its wordlist or its dictionary.',
    actions: [
      [isDone ? 'Import more…' : 'Import…', 'import'],
      forms > 0 ? ['Check for problems', 'lexicon.problems'] : ['Add languages…', 'lexicon.languages'],
    ],
    isDue: !isDone,
  }
}

function setsStep(situation: Situation): Step {
  const { sets, languages, grouped, comparable, ungrouped, openMeanings } = situation
  const isEmpty = sets === 0
  return {
    name: 'Cognate sets',
    place: 'cognates',
    state: isEmpty ? (languages > 1 ? 'open' : 'later') : stateOf(grouped, ungrouped),
    facts: [
      isEmpty ? 'None yet' : counted(sets, 'set'),
      ...some(
        ungrouped,
        `${counted(ungrouped, 'form')} in no set, under ${counted(openMeanings, 'meaning')}`,
      ),
    ],
    advice:
      ungrouped > 0
        ? 'Urform suggests which forms of each meaning are cognate. Go through the meanings, or accept its surest suggestions at once.'
        : 'No two languages share a meaning, so there is nothing to suggest. Give the forms common glosses, or make the sets in the Lexicon.',
    actions:
      ungrouped > 0
        ? [
            ['Group the forms', 'cognates.group'],
            ['Accept the surest…', 'cognates.acceptMany'],
          ]
        : isEmpty
          ? some(languages > 1, ['Show the unassigned forms', 'lexicon.loose'])
          : [
              ['Check the sets', 'cognates.check'],
              ['Search for missing cognates', 'cognates.find'],
            ],
    isDue: isEmpty || (ungrouped > comparable / 2 && !hasBegun(situation)),
  }
}

function treeStep(situation: Situation): Step {
  const { family, sets, languages } = situation
  const subgroups = family.nodes.filter(({ id }) => family.parentOf(id) !== null).length
  const unplaced = family.unplaced.filter(({ excluded }) => !excluded)
  const strays = unplaced.filter(({ reconstructed }) => !reconstructed).length
  const canInfer = sets > 0 && languages >= fewestForTree
  return {
    name: 'Family tree',
    place: 'family',
    state: !family.hasTree ? 'optional' : strays > 0 ? 'begun' : 'done',
    facts: family.hasTree
      ? [
          subgroups > 0 ? counted(subgroups, 'subgroup') : 'No subgroups',
          strays > 0
            ? `${counted(strays, 'attested language')} not placed`
            : 'every attested language is placed',
          ...some(
            unplaced.length - strays,
            `${counted(unplaced.length - strays, 'proto-language')} outside the tree`,
          ),
        ]
      : ['No subgroups: each language counts as a branch of its own'],
    advice:
      'The cognate sets suggest a first tree, which you can adopt and then correct. Without subgroups, go straight on to the correspondences.',
    actions: family.hasTree
      ? [
          ['Edit the tree', 'family.tree'],
          ['Shared innovations', 'family.innovations'],
          ...some<Action>(situation.target?.name === rootName, [
            'Name the proto-language…',
            'lexicon.languages',
          ]),
        ]
      : [
          ...some<Action>(canInfer, ['See the suggested tree', 'family.inferred']),
          ...some<Action>(languages > 1, ['Import a tree…', 'tree.import']),
        ],
    isDue: canInfer && !family.hasTree && !hasBegun(situation),
  }
}

function correspondencesStep(situation: Situation): Step {
  const { sets, assigned, laws, queue, target, family } = situation
  const accepted = acceptedAt(situation)
  const isShown = accepted > 0 && stateOf(accepted, queue?.waiting ?? 0) !== 'begun'
  const first = target ? '' : family.hasTree ? 'Choose a node, above. ' : 'Name the proto-language. '
  return {
    name: 'Correspondences',
    place: isShown ? 'correspondences.sounds' : 'correspondences',
    state: sets === 0 ? 'later' : isShown ? 'done' : accepted + assigned > 0 ? 'begun' : 'open',
    facts:
      sets === 0
        ? ['They come from the cognate sets']
        : [
            ...some(accepted, `Counted from ${counted(accepted, 'protoform')}`),
            ...some(assigned, `${counted(assigned, 'pattern')} with a proto-sound`),
            ...some(accepted + assigned === 0, 'No pattern has a proto-sound yet'),
            ...some(laws, `sound laws for ${counted(laws, 'branch', 'branches')}`),
          ],
    advice: `${first}Urform has aligned the sets and found the sounds that recur together. Give each such pattern its proto-sound, or take the suggested one, and the sets get draft protoforms.`,
    actions:
      accepted > 0
        ? [
            ['Table of proto-sounds', 'correspondences.sounds'],
            ['Irregular forms', 'correspondences.irregular'],
            ['Sound laws', 'correspondences.laws'],
          ]
        : [
            ...some<Action>(sets, ['Assign proto-sounds', 'correspondences.patterns']),
            ...some<Action>(sets && target, ['Take the suggested ones…', 'patterns.suggest']),
          ],
    isDue: accepted === 0 && !queue?.draft && (!queue || queue.waiting > 0),
  }
}

function protoformsStep(situation: Situation): Step {
  const { sets, queue, target } = situation
  const accepted = acceptedAt(situation)
  const { waiting = 0, draft = 0, deferred = 0, ungrounded = 0, suspect = 0 } = queue ?? {}
  const action = (condition: unknown, label: string, command: CommandId): Step['actions'] =>
    some(condition, [label, command])
  return {
    name: 'Protoforms',
    place: 'review',
    state: !target || sets === 0 ? 'later' : accepted + draft === 0 ? 'open' : stateOf(accepted, waiting),
    facts:
      !target || sets === 0
        ? [sets === 0 ? 'They are reconstructed from the cognate sets' : 'They need a proto-language']
        : [
            `${accepted > 0 ? number(accepted) : 'None'} accepted in ${target.name}`,
            ...some(
              waiting,
              `${counted(waiting, 'set')} to review${draft > 0 ? `, ${number(draft)} with a draft` : ''}`,
            ),
            ...some(deferred, `${number(deferred)} deferred`),
            ...some(suspect, `${number(suspect)} doubted by the audit`),
            ...some(ungrounded, `${number(ungrounded)} with too few cognates`),
          ],
    advice:
      waiting > 0
        ? 'Review shows the likeliest protoforms for each set, and how well each derives the reflexes. Accept one or type your own. Urform learns from every decision.'
        : 'No set is waiting at this node. One needs cognates in two of its branches, and must not be deferred.',
    actions: [
      ...action(waiting, 'Review the proposals', 'review.waiting'),
      ...action(draft, 'Accept the regular drafts…', 'patterns.accept'),
      ...action(waiting && accepted, 'Accept the rest…', 'review.acceptMany'),
      ...action(waiting && !draft && accepted >= fewestForNetworks, 'Train a model', 'models.training'),
      ...action(accepted && !suspect && !draft, 'Audit the protoforms…', 'review.audit'),
      ...action(suspect, 'See the doubts', 'review.suspect'),
      ...action(target && sets && !waiting, 'Show all sets', 'review.all'),
    ],
    isDue: accepted === 0 || stateOf(accepted, waiting) === 'begun',
  }
}

function bookStep(situation: Situation): Step {
  const accepted = acceptedAt(situation)
  return {
    name: 'The book',
    place: 'publish',
    state: accepted > 0 ? 'ready' : 'later',
    facts: [
      accepted > 0
        ? `${counted(accepted, 'protoform')} of ${situation.target!.name} can go into it`
        : 'A comparative dictionary of the protoforms that you accept',
    ],
    advice: 'Print the comparative dictionary, with its tables, as PDF, Word, LaTeX or a web page.',
    actions: some(accepted, ['Make the book', 'publish']),
    isDue: true,
  }
}

/** The way from forms to a book, and the step to take next. */
export function stepsOf(situation: Situation): { steps: Step[]; next: Step } {
  const steps = [formsStep, setsStep, treeStep, correspondencesStep, protoformsStep, bookStep].map((step) =>
    step(situation),
  )
  return { steps, next: steps.find(({ isDue }) => isDue)! }
}
