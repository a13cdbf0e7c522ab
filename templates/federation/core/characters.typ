// Compiles only if the fonts have each of the characters.
#set text(font: "Noto Sans SC", lang: "zh")
#json(bytes(sys.inputs.data)).join(" ")
