<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnRole, ReadOptions, TablePreview } from '../../shared/import/preview.ts'
import { layoutRoles, roleLabels } from '../../shared/import/preview.ts'

const { preview, options } = defineProps<{ preview: TablePreview; options: ReadOptions; locked: boolean }>()
const emit = defineEmits<{
  role: [column: number, role: ColumnRole]
  name: [column: number, name: string]
  cells: [column: number]
}>()

const hasSegments = computed(() => preview.columns.some(({ role }) => role === 'segments'))
const columns = computed(() =>
  preview.columns.map(({ header, name = header, role: guessed, segmented, conventions, owner }, index) => {
    const role = options.roles?.[index] ?? guessed
    return {
      name,
      label: (preview.choices?.recordMarker && name === header ? `\\${name}` : name) || `Column ${index + 1}`,
      owner,
      hasConventions: conventions !== undefined,
      isNameable: !preview.declared && (role === 'language' || role === 'protoform' || header === ''),
      role,
      segmenting: segmented
        ? 'already segmented'
        : hasSegments.value
          ? 'with the file’s segments'
          : 'segmented by Urform',
      isProto: (role === 'language' && name === options.proto) || role === 'protoform',
      hasForms: preview.rows.some((row) => row[index]?.forms.length),
    }
  }),
)

function choose(column: number, event: Event): void {
  emit('role', column, (event.target as HTMLSelectElement).value as ColumnRole)
}
</script>

<template>
  <div class="frame framed" tabindex="0" role="group" aria-label="Preview">
    <table aria-label="The first rows">
      <thead>
        <tr>
          <th v-for="(column, index) in columns" :key="index" scope="col" :class="{ proto: column.isProto }">
            <input
              v-if="column.isNameable"
              class="name"
              :value="column.name"
              :placeholder="column.label"
              :aria-label="`Name of column ${index + 1}`"
              :disabled="locked"
              @change="emit('name', index, ($event.target as HTMLInputElement).value)"
            />
            <div v-else class="name truncate" :title="column.label">{{ column.label }}</div>
            <select
              v-if="!preview.choices?.headword"
              :value="column.role"
              :aria-label="`Role of ${column.label}`"
              :disabled="locked"
              @change="choose(index, $event)"
            >
              <option v-for="role in layoutRoles[preview.layout ?? 'wide']" :key="role" :value="role">
                {{ role === 'form' && preview.layout === 'entries' ? 'Headword' : roleLabels[role] }}
              </option>
            </select>
            <div class="remark soft">
              <strong v-if="column.isProto">Protoforms · </strong>
              <button
                v-if="column.hasConventions"
                class="link"
                :title="`How the cells of ${column.label} are read`"
                :aria-label="`Cells of ${column.label}: ${column.segmenting}`"
                @click="emit('cells', index)"
              >
                {{ column.segmenting }}…
              </button>
              <template v-else-if="column.hasForms">{{ column.segmenting }}</template>
              <template v-else-if="column.owner">of {{ column.owner }}</template>
            </div>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, rowIndex) in preview.rows" :key="rowIndex">
          <td
            v-for="({ text, forms, details }, index) in row"
            :key="index"
            :title="text"
            :class="{ proto: columns[index]?.isProto, ignored: columns[index]?.role === 'ignore' }"
          >
            <div v-for="(form, formIndex) in forms" :key="formIndex" class="form ipa">
              <span v-for="(segment, position) in form" :key="position">{{ segment }}</span>
              <small v-if="details?.[formIndex]" class="soft truncate">{{ details[formIndex] }}</small>
            </div>
            <div v-if="forms.length === 0" class="text truncate">{{ text }}</div>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.frame {
  min-width: 0;
  overflow: auto;
}

table {
  min-width: 100%;
  border-spacing: 0;
}

th,
td {
  padding: 3px 8px;
  border-bottom: 1px solid var(--line);
  text-align: start;
  vertical-align: baseline;
  white-space: nowrap;
}

tbody tr:last-child td {
  border-bottom: 0;
}

th {
  position: sticky;
  top: 0;
  padding-block: 6px 4px;
  background: var(--panel);
  font-weight: 400;
}

.proto {
  background: var(--accent-wash);
}

.name,
.text {
  max-width: 220px;
}

.name {
  display: block;
  font-weight: 600;
  line-height: 20px;
}

input.name {
  min-width: 70px;
  min-height: 0;
  margin-block: -1px;
  padding: 0 4px;
  field-sizing: content;
}

.form small {
  align-self: baseline;
  max-width: 180px;
  padding-inline-start: 3px;
}

th select {
  min-height: 24px;
  margin-block: 3px;
  padding: 1px 4px;
  font-size: 12px;
  field-sizing: content;
}

.remark {
  font-size: 11px;
}

.ignored {
  color: var(--ink-soft);
  text-decoration: line-through;
}

.form {
  display: inline-flex;
  align-items: baseline;
  gap: 2px;
  margin-block: 1px;
}

.form:not(:last-child)::after {
  margin-right: 6px;
  content: ';';
}

.form span {
  min-width: 16px;
  padding-inline: 3px;
  border-radius: 3px;
  background: color-mix(in srgb, var(--ink) 8%, transparent);
  text-align: center;
}
</style>
