"""One page of the manual: Markdown set for reading, with its pictures fitted to the width."""

from collections.abc import Iterator
from importlib.resources.abc import Traversable
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

MARGIN = 20
_FOUND = QColor("#f7d774")


class PageView(QTextBrowser):
    def __init__(self, folder: Traversable) -> None:
        super().__init__(openLinks=False)
        self._folder = folder
        self._markdown = ""
        self._refit = QTimer(self, singleShot=True, interval=50)
        self._refit.timeout.connect(self._fit_pictures)

    def show_markdown(self, markdown: str) -> None:
        self._markdown = markdown
        self.setExtraSelections([])
        self.document().setMarkdown(markdown)
        self.document().setDocumentMargin(MARGIN)
        self._set_paragraphs()
        self._set_tables()
        self._fit_pictures()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def headings(self) -> list[QTextBlock]:
        return [block for block in self._blocks() if block.blockFormat().headingLevel()]

    def scroll_to(self, block: QTextBlock) -> None:
        self.setTextCursor(QTextCursor(block))
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(int(top) - MARGIN)

    def mark(self, words: list[str]) -> None:
        """Highlight and underline every occurrence of the words."""
        marks = []
        for word in words:
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(word, cursor)).isNull():
                mark: Any = QTextEdit.ExtraSelection()  # The stubs lack its fields.
                mark.cursor = cursor
                mark.format.setBackground(_FOUND)
                mark.format.setForeground(QColor("black"))
                mark.format.setFontUnderline(True)
                marks.append(mark)
        self.setExtraSelections(marks)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Only the manual's own pictures are ever loaded."""
        url = QUrl(name)
        picture = self._folder.joinpath(url.path())
        if url.isRelative() and picture.is_file():
            return QImage.fromData(picture.read_bytes())
        return QImage()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.show_markdown(self._markdown)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _shade(self, alpha: int) -> QColor:
        """A tint of the text's colour, which suits light and dark alike."""
        colour = self.palette().text().color()
        colour.setAlpha(alpha)
        return colour

    def _set_paragraphs(self) -> None:
        for block in self._blocks():
            form = block.blockFormat()
            if form.headingLevel():
                form.setTopMargin(22 if block.position() else 0)
                form.setBottomMargin(8)
            elif form.hasProperty(QTextFormat.Property.BlockCodeLanguage):
                form.setBackground(self._shade(18))
                form.setNonBreakableLines(False)
            QTextCursor(block).setBlockFormat(form)

    def _set_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                form = table.format()
                form.setBorderCollapse(True)
                form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                form.setBorderBrush(self._shade(70))
                form.setBorder(1)
                form.setCellPadding(5)
                form.setCellSpacing(0)
                form.setTopMargin(8)
                table.setFormat(form)

    def _fit_pictures(self) -> None:
        # Room for the scroll bar is always left, or fitting could show and hide it in turn for ever.
        room = max(100, self.width() - 2 * MARGIN - self.verticalScrollBar().sizeHint().width() - 8)
        ratio = self.devicePixelRatioF()
        kind = QTextDocument.ResourceType.ImageResource.value
        for block in self._blocks():
            for span in block.textFormats():
                if not span.format.isImageFormat():
                    continue
                url = QUrl(span.format.toImageFormat().name())
                image = self.loadResource(kind, url)
                if image.isNull():
                    continue
                # Scaled here, because the text engine scales without smoothing.
                width = round(min(room, image.width()) * ratio)
                image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                image.setDevicePixelRatio(ratio)
                self.document().addResource(kind, url, image)
                self.document().markContentsDirty(block.position(), block.length())
