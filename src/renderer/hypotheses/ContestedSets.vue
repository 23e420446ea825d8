<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Comparison, ContestedSet } from '../../shared/hypotheses/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { writeProtoform } from '../profiles/writing.ts'

/** The sets that two reconstructions do not explain alike, by the one that derives more of them. */
const { comparison, names } = defineProps<{ comparison: Comparison; names: string[] }>()
const workspace = useWorkspace()
const limit = ref(50)

const lead = ({ sides: [one, other] }: ContestedSet): number => other!.derived - one!.derived
const groups = computed(() =>
  [1, -1, 0]
    .map((sign) => ({
      title: sign === 0 ? 'Each derives other reflexes' : `Better in ${names[Math.max(sign, 0)]}`,
      sets: comparison.contested
        .filter((set) => Math.sign(lead(set)) === sign)
        .sort((one, other) => Math.abs(lead(other)) - Math.abs(lead(one))),
    }))
    .filter(({ sets }) => sets.length > 0),
)
</script>

<template>
  <p v-if="groups.length === 0" class="soft none">Both derive the same reflexes.</p>
  <table v-else class="matrix" aria-label="The sets that they explain differently">
    <thead>
      <tr>
        <th>Set</th>
        <th v-for="(name, side) in names" :key="side" colspan="2" class="truncate">{{ name }}</th>
      </tr>
    </thead>
    <tbody v-for="{ title, sets } in groups" :key="title">
      <tr>
        <th colspan="5" scope="rowgroup" class="group">{{ title }}: {{ counted(sets.length, 'set') }}</th>
      </tr>
      <tr v-for="{ set, name, total, sides } in sets.slice(0, limit)" :key="set">
        <td>
          <button class="link truncate" :title="name" @click="workspace.show('lexicon', set)">
            {{ name }}
          </button>
        </td>
        <template v-for="({ protoform, derived, only }, side) in sides" :key="side">
          <td class="ipa">*{{ writeProtoform(protoform) }}</td>
          <td class="derived">
            {{ derived === total && total > 1 ? 'all' : `${derived} of` }} {{ total
            }}<span v-if="only.length > 0" class="soft"
              >, with {{ only.map(workspace.nameOf).join(', ') }}</span
            >
          </td>
        </template>
      </tr>
      <tr v-if="sets.length > limit">
        <td colspan="5">
          <button class="link" @click="limit *= 4">
            {{ (sets.length - limit).toLocaleString('en') }} more
          </button>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.none {
  padding: 12px 14px;
}

.matrix {
  width: 100%;
}

.matrix :is(th, td) {
  vertical-align: baseline;
  text-align: left;
}

.matrix tr > :first-child {
  padding-left: 14px;
}

.matrix thead th {
  max-width: 200px;
}

.matrix .group {
  padding-block: 4px;
  background: var(--panel);
  font-weight: 600;
}

.link {
  display: inline-block;
  max-width: 150px;
  overflow: clip;
}

.derived {
  white-space: normal;
}
</style>
