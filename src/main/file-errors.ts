import { UserError } from '../core/errors.ts'

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program has it open',
  EBUSY: 'another program has it open. Close it there, then try again',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  EFBIG: 'the disk cannot hold a file of this size',
  ENAMETOOLONG: 'its name is too long',
}

/** Turns a refusal by the file system into a message about `path`. Any other error stays as it is. */
export function fileError(verb: 'read' | 'write', path: string, error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error
  return new UserError(`Cannot ${verb} ${path}: ${causes[String(error.code)] ?? error.message}.`)
}

/** Runs `action`, and throws the `fileError` of its failure. */
export function onFile<Result>(verb: 'read' | 'write', path: string, action: () => Result): Result {
  try {
    return action()
  } catch (error) {
    throw fileError(verb, path, error)
  }
}
