import type { Innovation } from './innovation.ts'

/** States as bits, so that those of a clade are the union of its languages'. */
const [shared, absent] = [1, 2]

export interface Clade {
  languages: number[]
  children: readonly [] | readonly [Clade, Clade]
  states: Uint8Array
  /** The weight of the origins that it and the clades within it save, against each language innovating alone. */
  saving: number
}

function join(left: Clade, right: Clade, weights: readonly number[]): Clade {
  const states = new Uint8Array(weights.length)
  let saving = left.saving + right.saving
  for (let index = 0; index < states.length; index++) {
    states[index] = left.states[index]! | right.states[index]!
    if (left.states[index] === shared && right.states[index] === shared) saving += weights[index]!
  }
  return { languages: [...left.languages, ...right.languages], children: [left, right], states, saving }
}

export function cladesOf(tree: Clade): Clade[] {
  return [tree, ...tree.children.flatMap(cladesOf)]
}

/** Joins the two clades that have most in common, until one is left. */
function agglomerated(leaves: readonly Clade[], weights: readonly number[]): Clade {
  const gain = ({ saving, children }: Clade): number => saving - children[0]!.saving - children[1]!.saving
  let clades = [...leaves]
  let pairs = leaves.flatMap((left, index) =>
    leaves.slice(index + 1).map((right) => join(left, right, weights)),
  )
  while (pairs.length > 0) {
    const best = pairs.reduce((most, pair) => (gain(pair) > gain(most) ? pair : most))
    const isFree = (clade: Clade): boolean => !best.children.some((child) => child === clade)
    clades = clades.filter(isFree)
    pairs = [
      ...pairs.filter(({ children }) => children.every(isFree)),
      ...clades.map((clade) => join(clade, best, weights)),
    ]
    clades.push(best)
  }
  return clades[0]!
}

function without(tree: Clade, pruned: Clade, weights: readonly number[]): Clade {
  const [near, far] = tree.children[0]!.languages.includes(pruned.languages[0]!)
    ? tree.children
    : tree.children.toReversed()
  return near === pruned ? far! : join(without(near!, pruned, weights), far!, weights)
}

/** The tree with a clade on the branch where it saves most. */
function regrafted(tree: Clade, clade: Clade, weights: readonly number[]): Clade {
  let best = { gain: -Infinity, beside: tree }
  const telling = [...clade.states.keys()].filter((index) => clade.states[index] !== 0)
  /** `path` has the sisters of the clades on the way down. */
  const visit = (at: Clade, path: readonly Clade[]): void => {
    let gain = 0
    for (const index of telling) {
      let before = at.states[index]!
      let after = before | clade.states[index]!
      if (before === shared && after === shared) gain += weights[index]!
      for (let up = path.length - 1; up >= 0 && before !== after; up--) {
        const sister = path[up]!.states[index]!
        if (sister === shared)
          gain += weights[index]! * (Number(after === shared) - Number(before === shared))
        before |= sister
        after |= sister
      }
    }
    if (gain > best.gain) best = { gain, beside: at }
    at.children.forEach((child, side) => visit(child, [...path, at.children[1 - side]!]))
  }
  visit(tree, [])
  const rebuilt = (at: Clade): Clade => {
    if (at === best.beside) return join(at, clade, weights)
    if (!at.languages.includes(best.beside.languages[0]!)) return at
    return join(rebuilt(at.children[0]!), rebuilt(at.children[1]!), weights)
  }
  return rebuilt(tree)
}

/**
 * A tree on which the innovations arise as seldom as their weights allow, and are never undone (Camin & Sokal 1965).
 * It is built from the leaves up, and improved by one pass of pruning and regrafting.
 */
export function parsimoniousTree(
  innovations: readonly Innovation[],
  languages: readonly number[],
  weights: readonly number[],
): Clade {
  const leaves = languages.map((language): Clade => {
    const states = Uint8Array.from(innovations, ({ observations }) => {
      const { state } = observations[language]!
      return state === 'shared' ? shared : state === 'absent' ? absent : 0
    })
    return { languages: [language], children: [], states, saving: 0 }
  })
  let tree = agglomerated(leaves, weights)
  for (let index = 1; index < 2 * leaves.length - 1; index++) {
    const clade = cladesOf(tree)[index]!
    const moved = regrafted(without(tree, clade, weights), clade, weights)
    if (moved.saving > tree.saving) tree = moved
  }
  return tree
}

/** The clades in which an innovation arose: the largest in which some language has it, and none lacks it. */
export function originsOf(tree: Clade, innovation: number): Clade[] {
  if (tree.states[innovation] === shared) return [tree]
  return tree.children.flatMap((child) =>
    child.states[innovation]! & shared ? originsOf(child, innovation) : [],
  )
}
