import { cached } from '../../../core/cache.ts'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { type Lender, type LoanOffer, offerLoans, recipe } from '../../../core/loans/offers.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { DonorView, OfferList, OfferView } from '../../../shared/loans/contract.ts'
import { setsOf, type Survey, surveyOf } from '../correspondences/survey.ts'
import type { Replica } from '../replica.ts'

/** The offers are worked out anew once this many forms have been marked as loans, or when any other evidence changes. */
const renewal = 20

const loansIn = ({ sets }: Survey): Set<number> =>
  new Set(sets.values().flatMap(({ members }) => members.flatMap(({ id, form }) => (form.loan ? id : []))))

/** All that the offers go by, except the loan marks. */
function evidenceOf({ sets, languages }: Survey, reconstructed: readonly number[]): string {
  const words = [...sets.values()].map(({ set, members, aligned: { kept, rows, aside } }) => [
    set,
    members.map(({ form, ...member }) => [member, form.language, form.text, form.segments]),
    kept && [rows.map(({ cells }) => cells), aside],
  ])
  return JSON.stringify([languages, reconstructed, words])
}

const lastSearch = cached<Replica, [], { evidence?: string; loans: Set<number>; offers: LoanOffer[] }>(
  () => ({
    loans: new Set(),
    offers: [],
  }),
)

/** While the linguist goes down the list, it keeps its order. A form that is now a loan neither borrows nor lends. */
const offersOf = cached(
  (replica: Replica): LoanOffer[] => {
    const survey = surveyOf(replica)
    const reconstructed = replica.settings.tree.languages.flatMap((each) =>
      each.reconstructed ? each.id : [],
    )
    const [last, evidence, loans] = [lastSearch(replica), evidenceOf(survey, reconstructed), loansIn(survey)]
    if (
      evidence !== last.evidence ||
      !loans.isSupersetOf(last.loans) ||
      loans.size >= last.loans.size + renewal
    ) {
      const offers = offerLoans([...survey.sets.values()], survey.languages, recipe, reconstructed)
      Object.assign(last, { evidence, loans, offers })
    }
    return last.offers.flatMap((offer) => {
      const donors = offer.donors.filter(({ row }) => !row || !loans.has(row.member))
      return loans.has(offer.row.member) || donors.length === 0 ? [] : { ...offer, donors }
    })
  },
  (replica) => [surveyOf(replica)],
)

/** For each language, the sites by what it has there. */
const sitesBySound = cached(({ sets, languages }: Survey) => {
  const sites = [...sets.values()].flatMap((set) => set.sites)
  return languages.map((_, at) => Map.groupBy(sites, ({ sounds }) => sounds[at]))
})

function donorView(survey: Survey, offer: LoanOffer, { language, row, columns }: Lender): DonorView {
  const [own, donor] = [offer.row.language, language].map((each) => survey.languages.indexOf(each))
  const count = (lent: string, sound: string): number =>
    setsOf(
      sitesBySound(survey)
        [donor!]!.get(lent)
        ?.filter(({ set, sounds }) => set !== offer.set && sounds[own!] === sound) ?? [],
    ).length
  const cells = columns.filter(({ found, expected, lent }) => found + expected + lent !== '')
  const telling = new Map(
    cells.filter(({ tells }) => tells).map((cell) => [[cell.found, cell.expected, cell.lent].join(), cell]),
  )
  const reasons = [...telling.values()].map(({ found, expected, lent }) => ({
    ...{ found, expected, lent },
    withExpected: count(lent, expected),
    withFound: count(lent, found),
  }))
  const borneOut = reasons.filter(({ withExpected, withFound }) => withExpected > withFound)
  return {
    language,
    text: survey.sets.get(offer.set)!.members.find(({ id }) => id === row?.member)?.form.text ?? null,
    cells,
    reasons: borneOut.length > 0 ? borneOut : reasons,
  }
}

/** `dismissed` are the forms that the linguist has found to be no loans. */
export function loanOffers(
  replica: Replica,
  { refused, language, limit, dismissed }: Checked<'loans.offers'> & { dismissed: number[] },
): OfferList {
  const survey = surveyOf(replica)
  const refusals = new Set(dismissed)
  const wanted = offersOf(replica)
    .map((offer) => ({
      offer,
      member: survey.sets.get(offer.set)!.members.find(({ id }) => id === offer.row.member)!,
    }))
    .filter(
      ({ member: { form } }) =>
        refusals.has(form.id) === refused && (language ?? form.language) === form.language,
    )
  const offers = wanted.slice(0, limit).map(({ offer, member: { id, form } }): OfferView => {
    const { set, name, members } = survey.sets.get(offer.set)!
    const others = members
      .filter((member) => member.id !== id && isStanding(member))
      .map((member) => member.form)
    return {
      ...{ set, name, member: id, form: form.id, language: form.language, text: form.text },
      donors: offer.donors.map((lender) => donorView(survey, offer, lender)),
      cognates: [...Map.groupBy(others, ({ text }) => text)].map(([text, forms]) => ({
        text,
        languages: forms.map((each) => each.language),
      })),
    }
  })
  return { total: wanted.length, offers }
}
