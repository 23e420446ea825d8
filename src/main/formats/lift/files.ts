/** The dictionaries among the files of an archive. A Mac adds a hidden twin of each. */
export const liftFilesIn = (entries: readonly string[]): string[] =>
  entries.filter((entry) => /\.lift$/i.test(entry) && !/(^|\/)\._/.test(entry))
