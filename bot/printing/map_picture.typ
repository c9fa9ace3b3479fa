#import "common.typ": data, wrapping
#import "map.typ": drawn

#set page(width: auto, height: auto, margin: 6pt, fill: white)
#show: wrapping
#drawn(data)
