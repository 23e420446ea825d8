import { rootName } from '../../../core/family/placement.ts'
import type { Dataset, DatasetSet, Notice } from '../../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { choose, findName } from '../reading.ts'
import { columnReader } from '../table/column.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { withoutBlanks } from '../table/values.ts'
import { longRoleOf } from './roles.ts'

/**
 * Gives each set the protoforms that its rows have in a column, each once. Their language is the one in the header, else the
 * one that the user names.
 */
export function addProtoforms(
  dataset: Dataset,
  table: Table,
  column: number,
  rowsOf: Map<DatasetSet, Row[]>,
  options: ReadOptions,
  notices: Notice[],
): void {
  const header = table.headers[column]!
  const isNamed = header !== '' && longRoleOf(header) === 'extra'
  const name = isNamed ? header : (options.proto ?? rootName)
  let language = findName(
    dataset.languages.map((each) => each.name),
    name,
  )
  if (language < 0) language = dataset.languages.push({ name, reconstructed: true }) - 1
  const names = dataset.languages.map((each) => each.name)
  dataset.target = choose(names, options.proto ?? name, 'language', table.name)
  const reader = columnReader(columnOf(table, column), options.conventions?.[column] ?? {}, 'long')
  const bare = (text: string): string => text.replace(/^\*/, '').normalize()
  for (const [set, rows] of rowsOf) {
    const texts = new Set(
      set.members.flatMap(({ form }) =>
        dataset.forms[form]!.language === language ? bare(dataset.forms[form]!.text) : [],
      ),
    )
    for (const { number, cells } of rows) {
      const { forms } = reader.read(cells[column]!, '', () => `${table.name}, row ${number}`)
      const fresh = forms.filter(({ text }) => !texts.has(bare(text)))
      if (fresh.length > 0 && texts.size > 0)
        notices.push({
          kind: 'warning',
          row: number,
          message: `Set ${set.code} has another protoform in an earlier row. “${cells[column]}” was kept as a rival.`,
        })
      for (const { text, segments, gloss, note, doubtful } of fresh) {
        texts.add(bare(text))
        const form = dataset.forms.push(withoutBlanks({ language, text, segments, gloss, note })) - 1
        set.members.push({ form, ...(doubtful && { doubtful }) })
      }
    }
  }
}
