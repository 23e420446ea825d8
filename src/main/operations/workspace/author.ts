import { type Author, saveAuthor } from '../../project/log/recording.ts'
import type { Project } from '../../project/project.ts'

/** Has the project's next steps carry this author, and gives the name to the steps that they have made before. */
export async function workAs(project: Project, author: Author): Promise<void> {
  project.author = author
  if (author.name === '' || project.readOnly) return
  const isMisnamed = await project.read(
    (sql) =>
      sql.value('SELECT name FROM authors WHERE id = ?', author.id) !== author.name &&
      sql.value('SELECT 1 FROM log WHERE author = ?', author.id),
  )
  if (isMisnamed) await project.store(saveAuthor, author)
}
