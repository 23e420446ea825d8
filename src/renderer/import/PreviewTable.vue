<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnRole, ReadOptions, TablePreview } from '../../shared/import/preview.ts'
import { layoutRoles, roleLabels } from '../../shared/import/preview.ts'

const { preview, options } = defineProps<{ preview: TablePreview; options: ReadOptions; locked: boolean }>()
const emit = defineEmits<{ role: [column: number, role: ColumnRole] }>()

const hasSegments = computed(() => preview.columns.some(({ role }) => role === 'segments'))
const columns = computed(() =>
  preview.columns.map(({ header, role: guessed, segmented }, index) => {
    const role = options.roles?.[index] ?? guessed
    return {
      name: header || `Column ${index + 1}`,
      role,
      segmenting: segmented
        ? 'already segmented'
        : hasSegments.value
          ? 'with the file’s segments'
          : 'segmented by Urform',
      isProto: role === 'language' && header === options.proto,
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
            <div class="name truncate" :title="column.name">{{ column.name }}</div>
            <select
              :value="column.role"
              :aria-label="`Role of ${column.name}`"
              :disabled="locked || preview.declared"
              @change="choose(index, $event)"
            >
              <option v-for="role in layoutRoles[preview.layout ?? 'wide']" :key="role" :value="role">
                {{ roleLabels[role] }}
              </option>
            </select>
            <div class="remark soft">
              <strong v-if="column.isProto">Protoforms · </strong>
              <template v-if="column.hasForms">
                {{ column.segmenting }}
              </template>
            </div>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, rowIndex) in preview.rows" :key="rowIndex">
          <td
            v-for="({ text, forms }, index) in row"
            :key="index"
            :title="text"
            :class="{ proto: columns[index]?.isProto, ignored: columns[index]?.role === 'ignore' }"
          >
            <div v-for="(form, formIndex) in forms" :key="formIndex" class="form ipa">
              <span v-for="(segment, position) in form" :key="position">{{ segment }}</span>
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
  min-height: 160px;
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
  font-weight: 600;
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
