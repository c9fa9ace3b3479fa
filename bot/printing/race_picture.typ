#import "common.typ": data
#import "race.typ": chart, dark

#set page(width: auto, height: auto, margin: 8pt, fill: rgb("2b2d31"))
#chart(data, dark)
