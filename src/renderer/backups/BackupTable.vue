<script setup lang="ts">
import type { BackupView } from '../../shared/backups/contract.ts'
import { moment, occasions } from './wording.ts'

defineProps<{ backups: BackupView[] }>()
const chosen = defineModel<BackupView | null>({ required: true })
</script>

<template>
  <div class="frame framed">
    <table aria-label="Backups">
      <thead>
        <tr>
          <th>Made</th>
          <th>Occasion</th>
          <th class="number">Sets</th>
          <th class="number">Forms</th>
          <th>Last change</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="backup in backups"
          :key="backup.name"
          :class="{ chosen: backup === chosen, soft: !backup.content }"
          @click="backup.content && (chosen = backup)"
        >
          <td>
            <label class="choice">
              <input
                v-model="chosen"
                type="radio"
                name="backup"
                :value="backup"
                :disabled="!backup.content"
              />
              {{ moment(backup.time) }}
            </label>
          </td>
          <td>{{ occasions[backup.reason] }}</td>
          <td class="number">{{ backup.content?.sets.toLocaleString('en') }}</td>
          <td class="number">{{ backup.content?.forms.toLocaleString('en') }}</td>
          <td class="change truncate" :title="backup.content?.lastChange ?? undefined">
            {{ backup.content ? backup.content.lastChange : 'Cannot be restored' }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.frame {
  max-height: 340px;
  overflow: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

th,
td {
  padding: 5px 10px;
  text-align: left;
}

th {
  position: sticky;
  top: 0;
  background: var(--panel);
  font-weight: 600;
}

td {
  border-top: 1px solid var(--line);
}

.chosen {
  background: var(--accent-wash);
}

.number {
  text-align: right;
}

.change {
  width: 100%;
  max-width: 0;
}
</style>
