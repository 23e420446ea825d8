/** The works that Urform implements, and when to cite each. */
export const citations = [
  {
    when: 'For reranking by reflex prediction, which the default system uses, and the GRU and Transformer systems',
    work: 'Lu, Liang, Jingzhi Wang & David R. Mortensen. 2024. Improved neural protoform reconstruction via reflex prediction. In Proceedings of LREC-COLING 2024.',
  },
  {
    when: 'For the systems crf, edit-lstm and flan-t5',
    work: 'Dinu, Liviu P., Ana Sabina Uban, Alina-Maria Cristea, Bogdan Iordache, Teodor Marchitan, Simona Georgescu & Laurențiu Zoicaș. 2024. Verba volant, scripta volant? Don’t worry! There are computational solutions for protoword reconstruction. In Proceedings of EMNLP 2024.',
  },
] as const

export function ownCitation(version: string): string {
  return `Urform: a workbench for comparative reconstruction. Version ${version}. Computer program.`
}
