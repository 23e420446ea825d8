/** A failure of set-up, with a message that says what to do about it. */
export class SetupError extends Error {}

/**
 * Tells the user what set-up is doing. Standard output is left to the program that set-up starts.
 * @param {string} message
 */
export function report(message) {
  process.stderr.write(`${message}\n`)
}
