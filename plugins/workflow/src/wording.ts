/** A file, an identifier, code in backticks, or "this function": the words are about one place in the code. */
const IN_THE_CODE =
  /`|\w\(\)|\b(?!(?:node|next|nuxt|vue|three)\.js)[\w/-]+\.(?:[cm]?[jt]sx?|py|go|rs|java|rb|php|css|json|ya?ml|md)\b|\b[a-z]{2,}_[a-z]{2,}\b|\b(?!mac|iP|gR)[a-z]{2,}[A-Z][a-z]+/;
const POINTED_AT =
  /\bhere\b|\b(?:this|that) (?:function|method|line|loop|variable|class|file|test|field|call|commit|branch|error|bug)\b|这里|这[个段行](?:函数|方法|变量|文件|代码|循环|测试)|ここ|この関数|여기|이 함수/i;

export const isAboutOnePlace = (prompt: string): boolean => IN_THE_CODE.test(prompt) || POINTED_AT.test(prompt);
