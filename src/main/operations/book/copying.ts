import type { BookSettings } from '../../../core/book/settings.ts'
import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { CopyTarget } from '../../../shared/book/contract.ts'
import type { Clipping } from '../../formats/dictionary/service.ts'
import { setPartId } from '../../formats/dictionary/parts.ts'
import { bookSettingsOf } from '../../project/book/settings.ts'
import type { Project } from '../../project/project.ts'
import { askPress, soundsOf } from './press.ts'
import { analysed, editionOf } from './preview.ts'

/** A table or an entry of the book, to paste elsewhere. */
export async function clipPart(project: Project, part: string, target: CopyTarget): Promise<Clipping> {
  const edition = await editionOf(project)
  const needsSounds = !part.startsWith('set:') || edition.settings.derivations
  const sounds = needsSounds ? await analysed(project) : undefined
  const clipping = await askPress(project, { ...edition, sounds }, 'clip', { part, target })
  if (!clipping) throw new UserError('That is no longer in the book, so nothing was copied.')
  return clipping
}

/** A set as an entry at a node, with the book's fields and abbreviations, whether or not the book admits it. */
export async function clipSet(
  project: Project,
  node: ProtoNode,
  set: number,
  target: CopyTarget,
): Promise<Clipping> {
  const [stored, named] = await project.read(
    (sql) =>
      [
        bookSettingsOf(sql),
        sql.get<{ code: string; nth: number }>(
          'SELECT code, (SELECT count(*) FROM sets WHERE code = own.code AND id <= own.id) AS nth FROM sets AS own WHERE id = ?',
          set,
        ),
      ] as const,
  )
  if (!named) throw new UserError('That set no longer exists.')
  const include = [...stored.include, 'accepted', 'draft', 'deferred', 'bare', 'isolated'] as const
  const settings: BookSettings = { ...stored, include, leastWitnesses: 1 }
  const sounds = settings.derivations ? await soundsOf(project, node, settings) : undefined
  const part = setPartId(named.code, named.nth)
  const clipping = await askPress(project, { node, settings, sounds }, 'clip', { part, target })
  if (!clipping)
    throw new UserError('This set has no form at the node in view or below it, so nothing was copied.')
  return clipping
}
