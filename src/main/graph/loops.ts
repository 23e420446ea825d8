/** Loops whose number of steps is known only when the graph runs. Sequences have their steps on the first axis. */
import { pullBack } from './gradients.ts'
import { add, addLengths, concat, expand, reshape, slice } from './operations.ts'
import { constant, inOrder, Tensor, withDerivative, type Dimension, type Operation } from './tensor.ts'

/** A variable that is `initial` at the first step, and afterwards what `next` was at the step before. */
interface Carried {
  variable: Tensor
  initial: Tensor
  next: Tensor
}

/** A variable that takes the entries of a sequence in turn. */
interface Scanned {
  variable: Tensor
  sequence: Tensor
}

export interface Loop {
  carried: readonly Carried[]
  /** At least one. */
  scanned: readonly Scanned[]
  /** The values to keep from every step. */
  collected: readonly Tensor[]
  /** Whether the last entries come first. What is collected keeps the order of the sequences. */
  backwards?: boolean
}

/** A float that only has a value inside a loop. */
export function variable(shape: readonly Dimension[]): Tensor {
  return new Tensor({ operator: 'Variable', inputs: [], attributes: {} }, 'float32', shape)
}

export function entryOf(sequence: Tensor): Scanned {
  return { variable: variable(sequence.shape.slice(1)), sequence }
}

/** The sequence one step late: it begins with `first` and lacks its last entry. */
export function delayed(sequence: Tensor, first: Tensor): Tensor {
  return slice(concat([reshape(first, [1, ...first.shape]), sequence], 0), 0, 0, sequence.length(0))
}

/**
 * Runs a loop, which has no derivative of its own. Whatever depends on no variable is computed once, outside it;
 * `captured` is what the steps use of that. `finals` are the carried values after the last step.
 */
export function scan({
  carried,
  scanned,
  collected,
  backwards = false,
}: Loop): Record<'finals' | 'sequences' | 'captured', Tensor[]> {
  const variables = [...carried, ...scanned].map((each) => each.variable)
  const results = [...carried.map(({ next }) => next), ...collected]
  const inner = new Set(variables.map(({ operation }) => operation))
  const isInner = (tensor: Tensor): boolean => inner.has(tensor.operation)
  for (const operation of inOrder(results)) if (operation.inputs.some(isInner)) inner.add(operation)
  const operations = [...inner].slice(variables.length)
  const used = new Set([...operations.flatMap(({ inputs }) => inputs), ...results])
  const captured = [...used].filter((tensor) => !isInner(tensor))

  const operation: Operation = {
    operator: 'Scan',
    inputs: [
      ...carried.map(({ initial }) => initial),
      ...scanned.map(({ sequence }) => sequence),
      ...captured,
    ],
    attributes: {
      num_scan_inputs: scanned.length,
      scan_input_directions: scanned.map(() => Number(backwards)),
      scan_output_directions: collected.map(() => Number(backwards)),
    },
    arity: variables.length,
    body: { variables, operations, results },
  }
  const steps = (scanned[0] as Scanned).sequence.length(0)
  const shapes = [
    ...carried.map(({ initial }) => initial.shape),
    ...collected.map(({ shape }) => [steps, ...shape]),
  ]
  const outputs = shapes.map((shape, result) => new Tensor(operation, 'float32', shape, result))
  return { finals: outputs.slice(0, carried.length), sequences: outputs.slice(carried.length), captured }
}

/**
 * Applies `step` to some states, which are matrices with the same rows, once for each entry of the sequences.
 * Gives each state's values after every step. The derivative is backpropagation through time (Werbos 1990), which
 * computes each step anew from the states before it.
 */
export function recur(
  initials: readonly Tensor[],
  sequences: readonly Tensor[],
  step: (states: Tensor[], entries: Tensor[]) => Tensor[],
): Tensor[] {
  const states = initials.map(({ shape }) => variable(shape))
  const scanned = sequences.map(entryOf)
  const nexts = step(
    states,
    scanned.map((each) => each.variable),
  )
  const carried = zip(states, initials, nexts).map(([state, initial, next]) => ({
    variable: state,
    initial,
    next,
  }))
  const { sequences: histories, captured } = scan({ carried, scanned, collected: nexts })

  const inputs = [...initials, ...sequences, ...captured]
  const joined = withDerivative(concat(histories, 2), inputs, (gradient, varies) => {
    const direct = apart(gradient, initials).map(entryOf)
    const later = initials.map(({ shape }) => variable(shape))
    const [entries, fixtures] = [scanned.filter(({ sequence }) => varies(sequence)), captured.filter(varies)]
    const shares = pullBack(
      zip(nexts, direct, later).map(([output, own, passed]) => ({
        output,
        gradient: add(own.variable, passed),
      })),
      [...states, ...fixtures, ...entries.map((each) => each.variable)],
    )
    const totals = [...later, ...fixtures.map(({ shape }) => variable(shape))]
    const earlier = zip(carried, histories).map(([state, history]) => ({
      variable: state.variable,
      sequence: delayed(history, state.initial),
    }))
    const back = scan({
      carried: zip(totals, shares).map(([total, share], index) => ({
        variable: total,
        initial: expand(constant(0), total.shape),
        next: index < later.length ? share : add(total, share),
      })),
      scanned: [...scanned, ...earlier, ...direct],
      collected: shares.slice(totals.length),
      backwards: true,
    })
    const [ofFixtures, ofEntries] = [back.finals.slice(later.length), back.sequences]
    return [
      ...back.finals.slice(0, later.length),
      ...scanned.map((each) => ofEntries[entries.indexOf(each)]),
      ...captured.map((each) => ofFixtures[fixtures.indexOf(each)]),
    ]
  })
  return apart(joined, initials)
}

/** Cuts the last axis into pieces as wide as the given matrices. */
function apart(joined: Tensor, matrices: readonly Tensor[]): Tensor[] {
  let start: Dimension = 0
  return matrices.map((matrix) => {
    const piece = slice(joined, 2, start, matrix.length(1))
    start = addLengths(start, matrix.length(1))
    return piece
  })
}

/** The lists' entries side by side, as far as the first list goes. */
function zip<Row extends unknown[]>(...lists: { [Index in keyof Row]: readonly Row[Index][] }): Row[] {
  return (lists[0] ?? []).map((_, index) => lists.map((list) => list[index]) as Row)
}
