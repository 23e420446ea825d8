import { z } from 'zod'
import { id, request } from '../request.ts'
import { treeFileRequests } from './tree-files.ts'

export const figureFormats = ['svg', 'pdf'] as const
export type FigureFormat = (typeof figureFormats)[number]

export const familyRequests = {
  ...treeFileRequests,
  /** Asks for a file, and draws the tree in it. The languages that are `unplaced` are not drawn. */
  'family.draw': request(z.enum(figureFormats)).answers<{ path: string; unplaced: string[] } | null>(),
  /** Brings a node into view. It is remembered for the project, but is no step of its history. */
  'family.view': request(id).answers<void>(),
}
