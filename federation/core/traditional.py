"""Traditional Chinese is converted from Simplified, so the two never drift apart."""

from functools import cache

from opencc import OpenCC

# Words that differ, and not only in their characters.
WORDS = {
    "登錄": "登入", "用戶名": "使用者名稱", "賬號": "帳號", "鏈接": "連結", "搜索": "搜尋", "保存": "儲存",
    "導入": "匯入", "導出": "匯出", "打印": "列印", "粘貼": "貼上", "軟件": "軟體", "服務器": "伺服器", "網絡": "網路",
    "數據庫": "資料庫", "單元格": "儲存格", "工作簿": "活頁簿", "信息": "資訊", "消息": "訊息", "設置": "設定",
    "文件": "檔案", "創建": "建立", "端口": "連接埠", "字體": "字型", "賽歷": "賽曆",
    "“": "「", "”": "」",
}  # fmt: skip


@cache
def _converter() -> OpenCC:
    return OpenCC("s2tw")


def to_traditional(text: str) -> str:
    text = str(_converter().convert(text))
    for word, usual in WORDS.items():
        text = text.replace(word, usual)
    return text
