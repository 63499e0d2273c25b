<?xml version="1.0" encoding="UTF-8"?>
<rsm:CrossIndustryDocument
    xmlns:rsm="urn:ferd:CrossIndustryDocument:invoice:1p0"
    xmlns="urn:un:unece:uncefact:data:standard:ReusableAggregateBusinessInformationEntity:12"
    xmlns:udt="urn:un:unece:uncefact:data:standard:UnqualifiedDataType:15">
  <rsm:HeaderExchangedDocument>
    <ID>HT-1042</ID>
    <TypeCode>380</TypeCode>
    <IssueDateTime><udt:DateTimeString format="102">20260304</udt:DateTimeString></IssueDateTime>
  </rsm:HeaderExchangedDocument>
  <rsm:SpecifiedSupplyChainTradeTransaction>
    <ApplicableSupplyChainTradeAgreement>
      <BuyerReference>Bakehouse</BuyerReference>
      <SellerTradeParty><Name>Hollowmere Tools Ltd</Name></SellerTradeParty>
      <BuyerTradeParty><Name>Fernwick Bakery</Name></BuyerTradeParty>
    </ApplicableSupplyChainTradeAgreement>
    <ApplicableSupplyChainTradeSettlement>
      <InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
      <SpecifiedTradeSettlementPaymentMeans>
        <PayeePartyCreditorFinancialAccount><IBANID>DE89370400440532013000</IBANID></PayeePartyCreditorFinancialAccount>
      </SpecifiedTradeSettlementPaymentMeans>
      <SpecifiedTradePaymentTerms>
        <DueDateDateTime><udt:DateTimeString format="102">20260403</udt:DateTimeString></DueDateDateTime>
      </SpecifiedTradePaymentTerms>
      <SpecifiedTradeSettlementMonetarySummation>
        <LineTotalAmount currencyID="EUR">100.00</LineTotalAmount>
        <ChargeTotalAmount currencyID="EUR">0.00</ChargeTotalAmount>
        <AllowanceTotalAmount currencyID="EUR">0.00</AllowanceTotalAmount>
        <TaxBasisTotalAmount currencyID="EUR">100.00</TaxBasisTotalAmount>
        <TaxTotalAmount currencyID="EUR">19.00</TaxTotalAmount>
        <GrandTotalAmount currencyID="EUR">119.00</GrandTotalAmount>
        <TotalPrepaidAmount currencyID="EUR">0.00</TotalPrepaidAmount>
        <DuePayableAmount currencyID="EUR">119.00</DuePayableAmount>
      </SpecifiedTradeSettlementMonetarySummation>
    </ApplicableSupplyChainTradeSettlement>
    <IncludedSupplyChainTradeLineItem>
      <AssociatedDocumentLineDocument><LineID>1</LineID></AssociatedDocumentLineDocument>
      <SpecifiedSupplyChainTradeAgreement>
        <NetPriceProductTradePrice><ChargeAmount currencyID="EUR">5.000</ChargeAmount></NetPriceProductTradePrice>
      </SpecifiedSupplyChainTradeAgreement>
      <SpecifiedSupplyChainTradeDelivery>
        <BilledQuantity unitCode="C62">2.000</BilledQuantity>
      </SpecifiedSupplyChainTradeDelivery>
      <SpecifiedSupplyChainTradeSettlement>
        <SpecifiedTradeSettlementMonetarySummation>
          <LineTotalAmount currencyID="EUR">10.00</LineTotalAmount>
        </SpecifiedTradeSettlementMonetarySummation>
      </SpecifiedSupplyChainTradeSettlement>
      <SpecifiedTradeProduct><Name>Steel whisk</Name></SpecifiedTradeProduct>
    </IncludedSupplyChainTradeLineItem>
    <IncludedSupplyChainTradeLineItem>
      <AssociatedDocumentLineDocument><LineID>2</LineID></AssociatedDocumentLineDocument>
      <SpecifiedSupplyChainTradeAgreement>
        <NetPriceProductTradePrice><ChargeAmount currencyID="EUR">4.000</ChargeAmount></NetPriceProductTradePrice>
      </SpecifiedSupplyChainTradeAgreement>
      <SpecifiedSupplyChainTradeDelivery>
        <BilledQuantity unitCode="C62">5.000</BilledQuantity>
      </SpecifiedSupplyChainTradeDelivery>
      <SpecifiedSupplyChainTradeSettlement>
        <SpecifiedTradeSettlementMonetarySummation>
          <LineTotalAmount currencyID="EUR">20.00</LineTotalAmount>
        </SpecifiedTradeSettlementMonetarySummation>
      </SpecifiedSupplyChainTradeSettlement>
      <SpecifiedTradeProduct><Name>Dough scraper</Name></SpecifiedTradeProduct>
    </IncludedSupplyChainTradeLineItem>
    <IncludedSupplyChainTradeLineItem>
      <AssociatedDocumentLineDocument><LineID>3</LineID></AssociatedDocumentLineDocument>
      <SpecifiedSupplyChainTradeAgreement>
        <NetPriceProductTradePrice><ChargeAmount currencyID="EUR">17.500</ChargeAmount></NetPriceProductTradePrice>
      </SpecifiedSupplyChainTradeAgreement>
      <SpecifiedSupplyChainTradeDelivery>
        <BilledQuantity unitCode="C62">4.000</BilledQuantity>
      </SpecifiedSupplyChainTradeDelivery>
      <SpecifiedSupplyChainTradeSettlement>
        <SpecifiedTradeSettlementMonetarySummation>
          <LineTotalAmount currencyID="EUR">70.00</LineTotalAmount>
        </SpecifiedTradeSettlementMonetarySummation>
      </SpecifiedSupplyChainTradeSettlement>
      <SpecifiedTradeProduct><Name>Proving basket</Name></SpecifiedTradeProduct>
    </IncludedSupplyChainTradeLineItem>
  </rsm:SpecifiedSupplyChainTradeTransaction>
</rsm:CrossIndustryDocument>
