#import "/print.typ": data, sheet

#show: sheet

#align(center, text(size: 24pt, data.text))
