from eventsite.models.embedding import Embedding
from eventsite.models.key import ApiKey
from eventsite.models.mail import Mail
from eventsite.models.requests import KeptUpload, Receipt
from eventsite.models.site import SiteSettings

__all__ = ["ApiKey", "Embedding", "KeptUpload", "Mail", "Receipt", "SiteSettings"]
