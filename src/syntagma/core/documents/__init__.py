"""Users' files, of every format that we read, as documents."""

from syntagma.core.documents.files import Document, OnError, documents_in, read_documents, reporting

__all__ = ["Document", "OnError", "documents_in", "read_documents", "reporting"]
