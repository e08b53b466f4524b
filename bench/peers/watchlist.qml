// Cells have fixed places from either edge and plain text, and rows are reused: Qt Quick's fastest list.
import QtQuick

ListView {
    id: list

    required property bool spinning

    component Cell: Text {
        height: 20
        color: "#e6e8eb"
        verticalAlignment: Text.AlignVCenter
        textFormat: Text.PlainText
        renderType: Text.NativeRendering
    }

    width: 1280; height: 800
    cacheBuffer: 0
    reuseItems: true

    delegate: Item {
        id: quote

        required property color swatch
        required property string symbol
        required property string name
        required property string price
        required property string change
        required property bool rising
        required property string volume

        width: list.width; height: 20

        Rectangle { color: quote.swatch; x: 8; y: 4; width: 12; height: 12 }
        Cell { text: quote.symbol; x: 28; width: 80 }
        Cell { text: quote.name; x: 116; width: 824 }
        Item {
            x: quote.width - 1280
            Rectangle { color: quote.rising ? "#1b6e3c" : "#9b2c2c"; x: 1056; y: 2; width: 80; height: 16; radius: 8 }
            Cell { text: quote.price; x: 948; width: 100; horizontalAlignment: Text.AlignRight }
            Cell { text: quote.change; x: 1056; width: 80; horizontalAlignment: Text.AlignHCenter }
            Cell { text: quote.volume; x: 1144; width: 128; horizontalAlignment: Text.AlignRight }
        }
    }

    Rectangle {
        objectName: "square"
        visible: list.spinning
        color: "#4da3ff"; x: 628; y: 388; width: 24; height: 24; radius: 4
    }
}
