# Words that say nothing of what a text is about.
stop_words: >
  a an the to of for and or in on at with by from as all my me i you your we our it its this that these those s
  is are was were be been do does did has have had can could should would please
  what which who whom whose when where why how many much
# Chinese words that make a sentence a question.
asking: 请问 什么时候 为什么 什么 哪些 哪个 哪里 哪儿 哪一 哪 多少 多久 怎么样 怎么 怎样 如何 为何 是否 谁 吗 呢
