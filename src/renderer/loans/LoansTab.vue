<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Argument } from '../../shared/contract.ts'
import { loanProblem, type OfferView } from '../../shared/loans/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import OfferList from '../components/OfferList.vue'
import OfferPane from './OfferPane.vue'

const workspace = useWorkspace()
const messages = useMessages()
const pageSize = 100
const listbox = useTemplateRef('listbox')
const refused = ref(false)
const language = ref<number>()
const limit = ref(pageSize)
const revision = (): number => workspace.project?.revision ?? 0
const list = useAnswer(
  async (query) => ({ revision: revision(), refused: query.refused, ...(await ask('loans.offers', query)) }),
  {
    argument: () => ({ refused: refused.value, language: language.value, limit: limit.value }),
    debounce: 300,
  },
)

/** A form leaves the list as soon as it is decided, and stays out until an answer knows of that. The values are revisions. */
const decided = reactive(new Map<number, number>())
const offers = computed(
  () => list.value?.offers.filter(({ form }) => (decided.get(form) ?? 0) <= list.value!.revision) ?? [],
)
const total = computed(() =>
  list.value ? list.value.total - list.value.offers.length + offers.value.length : 0,
)
const chosen = ref<number>()
const offer = computed(() => offers.value.find(({ member }) => member === chosen.value) ?? offers.value[0])
const chosenDonor = ref<number>()
const donor = computed(
  () => offer.value?.donors.find((each) => each.language === chosenDonor.value) ?? offer.value?.donors[0],
)
watch([refused, language], () => (limit.value = pageSize))
watch(
  () => offer.value?.member,
  (member) => ([chosen.value, chosenDonor.value] = [member, undefined]),
)

async function decide({ form }: OfferView, edit: Argument<'lexicon.edit'>, outcome: string): Promise<void> {
  const at = offers.value.indexOf(offer.value!)
  chosen.value = (offers.value[at + 1] ?? offers.value[at - 1])?.member
  decided.set(form, Infinity)
  listbox.value?.focus()
  const before = revision()
  const result = await workspace.edit(edit)
  decided.set(form, result ? Math.max(before + 1, revision()) : 0)
  if (result) messages.say(outcome)
}

const nameOf = ({ language, text }: OfferView): string => `${workspace.nameOf(language)} ${text}`

function accept(): void {
  if (!offer.value || !donor.value) return
  const loan = {
    loan: true,
    donor: workspace.nameOf(donor.value.language),
    sourceForm: donor.value.text ?? '',
  }
  void decide(
    offer.value,
    { kind: 'changeForm', form: offer.value.form, ...loan },
    `${nameOf(offer.value)} is a loan from ${loan.donor}.`,
  )
}

function refuse(): void {
  if (!offer.value) return
  const { set, form, text } = offer.value
  const dismissed = !list.value!.refused
  const outcome = `${nameOf(offer.value)} ${dismissed ? 'is no loan' : 'is on offer again'}.`
  void decide(
    offer.value,
    { kind: 'dismissProblems', problems: [{ set, form, text, message: loanProblem }], dismissed },
    outcome,
  )
}

function press(event: KeyboardEvent): void {
  const { key, repeat } = event
  const other = offer.value?.donors[Number(key) - 1]
  if (other) chosenDonor.value = other.language
  else if (key === 'Enter' && !repeat) accept()
  else if (key.toLowerCase() === 'n' && !repeat) refuse()
  else return
  event.preventDefault()
}
</script>

<template>
  <div class="flex-column">
    <div class="toolbar">
      <select v-model="refused" aria-label="Offers to show">
        <option :value="false">On offer</option>
        <option :value="true">Refused</option>
      </select>
      <select v-model="language" aria-label="Borrowing language">
        <option :value="undefined">All languages</option>
        <option v-for="{ id, name } in workspace.daughters" :key="id" :value="id">{{ name }}</option>
      </select>
      <span v-if="list" role="status">{{
        counted(total, list.refused ? 'refused offer' : 'possible loan')
      }}</span>
      <span class="grow" />
      <span class="soft"
        >Forms that fit another language’s correspondences better than their own, the likeliest first.</span
      >
    </div>
    <p v-if="!list" class="soft waiting" role="status">Comparing the forms…</p>
    <EmptyState
      v-else-if="!offer || !donor"
      :title="list.refused ? 'No refused offers' : 'No loans on offer'"
    >
      A form is offered when another language of the project explains its irregular sounds. To record any
      other loan, tick Loan in the Lexicon’s inspector, and name its donor there.
      <template #actions><button @click="workspace.screen = 'lexicon'">Go to the lexicon</button></template>
    </EmptyState>
    <OfferList
      v-else
      ref="listbox"
      label="Possible loans"
      :offers
      :chosen="offer"
      :key-of="({ member }) => member"
      @choose="chosen = $event.member"
      @press="press"
    >
      <template #head>
        <span>Language</span><span>Form</span><span>May be from</span><span>Set</span>
      </template>
      <template #row="{ offer: each }">
        <span class="truncate">{{ workspace.nameOf(each.language) }}</span>
        <span class="ipa truncate">{{ each.text }}</span>
        <span class="truncate">{{
          each.donors.map((lender) => workspace.nameOf(lender.language)).join(', ')
        }}</span>
        <span class="truncate">{{ each.name }}</span>
      </template>
      <template #end>
        <p v-if="total > offers.length" class="end"><button @click="limit += pageSize">Show more</button></p>
      </template>
      <OfferPane :offer :donor @choose="((chosenDonor = $event), listbox?.focus())">
        <button data-command="loans.accept" class="primary" @click="accept">
          Loan from {{ workspace.nameOf(donor.language) }} <kbd>Enter</kbd>
        </button>
        <button data-command="loans.refuse" @click="refuse">
          {{ list.refused ? 'Offer again' : 'Not a loan' }} <kbd>N</kbd>
        </button>
      </OfferPane>
    </OfferList>
  </div>
</template>

<style scoped>
.waiting {
  margin: auto;
}

.panes {
  --columns: minmax(0, 2fr) minmax(0, 2fr) minmax(0, 3fr) minmax(0, 2fr);
}
</style>
