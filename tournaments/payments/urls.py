from django.urls import path, re_path

from tournaments.payments.views import bills, desk

urlpatterns = [
    path("bills/<int:pk>/", bills.bill, name="bill"),
    path("bills/<int:pk>/invoice/", bills.invoice_details, name="invoice_details"),
    re_path(r"^bills/(?P<pk>[0-9]{1,9})/(?P<name>wechat|alipay)\.jpg$", bills.collection_code, name="collection_code"),
    path("receipts/<int:pk>/", bills.receipt, name="receipt"),
    path("receipts/<int:pk>.pdf", bills.receipt_pdf, name="receipt_pdf"),
    path("desk/competitions/<int:pk>/fees/", desk.fees, name="fees"),
    path("desk/competitions/<int:pk>/fees/terms/", desk.terms, name="payment_terms"),
    re_path(
        r"^desk/competitions/(?P<pk>[0-9]{1,9})/fees/(?P<name>wechat|alipay)\.jpg$",
        desk.collection_code,
        name="own_collection_code",
    ),
    path("desk/competitions/<int:pk>/fees/payments/", desk.ledger, name="payments"),
    path("desk/competitions/<int:pk>/fees/statement/", desk.import_statement, name="import_statement"),
    path("desk/bills/<int:pk>/payment/", desk.confirm_payment, name="confirm_payment"),
    path("desk/bills/<int:pk>/refund/", desk.record_refund, name="record_refund"),
    path("desk/payments/<int:pk>/reverse/", desk.reverse_payment, name="reverse_payment"),
    path("desk/charges/<int:pk>/waiver/", desk.waive, name="waive_fee"),
    path("desk/charges/<int:pk>/restore/", desk.restore, name="restore_place"),
]
