/** How many protoforms there are to test a model on. */
export interface Scorable {
  /** Those that the linguist imported or typed. */
  own: number
  /** Those accepted from a draft or a proposal. */
  suggested: number
}

/** The same, with the number of the linguist's own that a test takes. */
export interface TestBasis extends Scorable {
  needed: number
}

/** A sentence on the protoforms that cannot be scored, if there are any. */
export function unscored({ own, suggested }: Scorable): string[] {
  if (suggested === 0) return []
  const [left, all] = [own, own + suggested].map((count) => count.toLocaleString('en'))
  return [
    'Urform does not mark its own work, so accepted drafts are never scored, nor are accepted proposals. ' +
      `That leaves ${left} of ${all} protoforms.`,
  ]
}

/** Why a model has no test, or too small a one for a confidence. A model from format 1 has no record of its basis. */
export function whyUntested(basis: TestBasis | undefined): string {
  if (!basis) return 'Too few protoforms that you imported or typed could be held out.'
  const { own, needed } = basis
  if (own >= needed) return 'Too few sets could be held out, since sets of one etymon stay together.'
  const [cause = `There are too few protoforms to learn from and to test on: ${own}.`] = unscored(basis)
  return `${cause} A test takes ${needed} that you imported or typed.`
}
