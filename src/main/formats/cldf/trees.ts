import { unescape } from 'node:querystring'
import { UserError } from '../../../core/errors.ts'
import { cladesOf } from '../../../core/family/clade.ts'
import type { GivenTree } from '../../../core/family/placement.ts'
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { textOf } from '../input.ts'
import { treesIn } from '../trees/read.ts'
import { recordsOf } from './records.ts'
import type { CldfFiles } from './tables.ts'

const treeFinders = {
  id: 'id',
  name: 'name',
  media: 'mediaReference',
  type: 'treeType',
  rooted: 'treeIsRooted',
}

/** The dataset's summary tree, or all trees of Urform's own export, with the languages' names in place of their IDs. */
export function readTrees(
  files: CldfFiles,
  names: ReadonlyMap<string, string>,
  notices: Notice[],
): GivenTree[] {
  try {
    const records = recordsOf(files.open('TreeTable'), treeFinders, ['id', 'media'])
    if (records.length === 0) return []
    const media = recordsOf(files.open('MediaTable'), { id: 'id', url: 'downloadUrl', member: 'pathInZip' }, [
      'id',
    ])
    const chosen = files.isExport
      ? records
      : [records.find(({ fields }) => fields.type === 'summary') ?? records[0]!]
    return chosen.map(({ fields, place }) => {
      if (/^(no|false|0)$/i.test(fields.rooted)) throw new UserError(`${place}: it has no root.`)
      if (chosen.length < records.length)
        notices.push({
          kind: 'warning',
          message: `The dataset has ${records.length} trees. The one with the ID ${fields.id} was read.`,
        })
      const file = media.find((record) => record.fields.id === fields.media)
      if (!file) throw new UserError(`${place}: the MediaTable has no row with the ID ${fields.media}.`)
      const { url, member } = file.fields
      const [text, source] = url.startsWith('data:')
        ? [textOf(bytesOf(url), file.place), `The tree in ${file.place}`]
        : [files.text(url.replace(/^file:\/*/, ''), member), member || url]
      const root = (
        treesIn(text, source).find(({ name }) => name === fields.name) ?? treesIn(text, source).next().value!
      ).root
      for (const clade of cladesOf(root)) {
        if (names.has(clade.name ?? '')) Object.assign(clade, { name: names.get(clade.name!), isBare: false })
      }
      return { root, source }
    })
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    notices.push({ kind: 'skipped', message: `The tree was left out. ${error.message}` })
    return []
  }
}

function bytesOf(dataUrl: string): Uint8Array {
  const [, type = '', data = ''] = /^([^,]*),(.*)$/s.exec(dataUrl) ?? []
  return type.endsWith(';base64') ? Buffer.from(unescape(data), 'base64') : Buffer.from(unescape(data))
}
