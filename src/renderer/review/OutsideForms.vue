<script setup lang="ts">
import { computed } from 'vue'
import { isStanding } from '../../core/lexicon/dataset.ts'
import type { LanguageView, SetView } from '../../shared/lexicon/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import FormText from '../lexicon/FormText.vue'

/** The set's forms in the languages that are not witnesses of the node in view, and from sources that are left out. */
const { set } = defineProps<{ set: SetView }>()
const workspace = useWorkspace()

const groups = computed(() => {
  const { family, target, others } = workspace
  const ancestors = family.ancestorsOf(target?.id ?? 0)
  const kindOf = ({ id, excluded }: LanguageView): string =>
    ancestors.includes(id)
      ? 'Ancestors'
      : excluded || !isApart(id)
        ? 'Left out'
        : family.isPlaced(id)
          ? 'Outgroups'
          : 'Not placed'
  // The nearer a relative, the more its form has to say.
  const distance = ({ id }: LanguageView): number => {
    const index = ancestors.findIndex((ancestor) => family.descends(id, ancestor))
    return index < 0 ? ancestors.length : index
  }
  const isApart = (id: number): boolean => others.some((other) => other.id === id)
  const entries = [...others, ...workspace.daughters]
    .toSorted((left, right) => distance(left) - distance(right))
    .map((language) => ({
      language,
      members: set.members.filter(
        (member) =>
          member.form.language === language.id &&
          isStanding(member) &&
          (member.isLeftOut || isApart(language.id)),
      ),
    }))
    .filter(({ members }) => members.length > 0)
  return ['Ancestors', 'Outgroups', 'Left out', 'Not placed']
    .map((kind) => ({ kind, entries: entries.filter(({ language }) => kindOf(language) === kind) }))
    .filter(({ entries }) => entries.length > 0)
})
</script>

<template>
  <section v-if="groups.length > 0" aria-label="For comparison only" tabindex="0">
    <h2>
      For comparison only
      <span class="soft"
        >These are not witnesses of {{ workspace.target?.name }}, so no model sees them.</span
      >
    </h2>
    <dl>
      <template v-for="{ kind, entries } in groups" :key="kind">
        <dt class="soft">{{ kind }}</dt>
        <dd>
          <span v-for="{ language, members } in entries" :key="language.id">
            <span class="soft">{{ language.name }}</span>{{ ' ' }}
            <span v-for="(member, index) in members" :key="member.id" class="ipa" :title="member.form.gloss"
              >{{ index > 0 ? ', ' : '' }}<FormText :member :protoform="language.reconstructed"
            /></span>
          </span>
        </dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
section {
  max-height: 17vh;
  padding: 5px 10px;
  overflow: auto;
  border: 1px dashed var(--line-strong);
  border-radius: var(--radius);
  font-size: 12px;
}

h2 {
  font-size: inherit;
}

h2 span {
  margin-left: 6px;
  font-weight: 400;
}

dl {
  margin: 0;
  line-height: 22px;
}

dt,
dd > span {
  display: inline-block;
  margin-right: 14px;
}

dt {
  margin-right: 8px;
  font-weight: 600;
}

dd {
  display: inline;
}

.ipa {
  font-size: 15px;
  line-height: 1;
}
</style>
